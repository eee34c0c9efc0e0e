import { edited, SECURE } from "../class-based/support.js";

const programWith =
  (address) =>
  (...pairs) => ({
    "Program.cs": edited(
      `using A2A;

// before
var card = new AgentCard
{
    Name = "Tide Times",
    Description = "Gives tide times.",
    Version = "1.0.0",
    ${address},
    Capabilities = new() { Streaming = true },
    DefaultInputModes = ["text/plain"],
    DefaultOutputModes = new List<string> { "application/json" },
    Skills = [new() { Id = "tides", Name = "Tides", Description = "Lists high water.", Tags = ["sea"] }],
    // more
};
// after
`,
      ...pairs,
    ),
  });

export const OLD_ADDRESS = `Url = ${SECURE}`;
export const ADDRESS = `SupportedInterfaces = [new AgentInterface { Url = ${SECURE} }]`;

export const old = programWith(OLD_ADDRESS);
export const current = programWith(ADDRESS);
