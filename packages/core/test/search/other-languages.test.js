import { expect, it } from "vitest";
import { seemsToBuildCard } from "../../src/search/other-languages.ts";

it.each([
  ["a Rust literal", "let card = AgentCard { name, skills: vec![] };", true],
  ["a Rust builder", "AgentCard::builder().skill(tides).build()", true],
  ["a Kotlin call", "val card =\r\n  AgentCard(\r\n    skills = listOf(),\r\n  )", true],
  ["JSON on a route", 'route("/.well-known/agent-card.json", get(|| json!({ "skills": [] })))', true],
  ["a Rust type", "pub struct AgentCard { skills: Vec<Skill> }\nimpl AgentCard { }", false],
  ["a Kotlin type", "data class AgentCard(val skills: List<Skill>)", false],
  ["a client", 'fun fetch(): AgentCard { return get("/.well-known/agent-card.json") }\nfetch().skills', false],
  ["a Rust test", "#[cfg(test)]\nmod tests { let card = AgentCard { skills }; }", false],
])("tells whether %s builds a card", (_, code, expected) => {
  expect(seemsToBuildCard(code)).toBe(expected);
});
