import { analyse, maskSecrets, printableLine, UserError, type FileReport } from "@agent-card-lint/core";
import { readRequired } from "@agent-card-lint/core/node";
import { isSecureKeyUrl, readPrivateKey, signFile } from "@agent-card-lint/core/signing";
import { isUrl } from "@agent-card-lint/remote";
import { HELP_FLAG, parseArguments } from "../arguments.ts";
import { CONFIG_FLAGS, configure } from "../configure.ts";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { formatFile } from "../formats/listing.ts";
import { printHelp } from "../help.ts";
import { resolveInput, STDIN } from "../inputs.ts";
import { writeReport } from "../output.ts";
import { printProblem } from "../terminal.ts";
import { writeCard } from "../write-card.ts";

const FLAGS = {
  ...HELP_FLAG,
  ...CONFIG_FLAGS,
  key: { type: "string" },
  kid: { type: "string" },
  jku: { type: "string" },
  "also-sdk": { type: "boolean", default: false },
} as const;

function refuse(report: FileReport, stream: NodeJS.WriteStream): ExitCode {
  writeReport((colours) => formatFile(report, colours), undefined, stream);
  printProblem(`${report.path} was not signed. Fix its errors first: a change after signing breaks the signature.`);
  return EXIT.findings;
}

export async function signCommand(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, FLAGS);
  if (values.help) return printHelp("sign");
  const { key, kid, jku } = values;
  const [name, ...extra] = positionals;
  if (name === undefined || extra.length > 0 || isUrl(name)) {
    throw new UserError("sign takes one file, or - for standard input: sign FILE --key FILE --kid ID.");
  }
  if (!key) throw new UserError("sign needs --key, the path of a PEM or JWK private key.");
  if (name === STDIN && [STDIN, "/dev/stdin"].includes(key)) {
    throw new UserError("Standard input holds the card, so give the key another way: --key <(printenv SIGNING_KEY).");
  }
  if (!kid) throw new UserError("sign needs --kid, the id under which verifiers find the public key.");
  if (jku !== undefined && !isSecureKeyUrl(jku)) throw new UserError("--jku must be an https URL.");
  // The header is in base64url, where no rule would find it later.
  if (jku && maskSecrets(jku) !== jku) throw new UserError("--jku holds a credential, which the card would publish.");

  const { project, settings } = configure(values);
  const privateKey = readPrivateKey(readRequired(key, "the file that --key names"));
  const signer = { ...privateKey, kid, jku, alsoSdk: values["also-sdk"] };
  const input = resolveInput(name, project, {});
  // With a card from standard input, standard output carries the signed card and nothing else.
  const messages = input.path === undefined ? process.stderr : process.stdout;
  const signing = signFile(analyse(await input.read(), settings, input.file), signer, settings);
  if ("findings" in signing) return refuse({ ...signing, path: input.name, suppressed: 0 }, messages);

  if (input.path === undefined) process.stdout.write(signing.output);
  else writeCard(input.path, input.name, signing.output);
  const lines = [`Signed ${input.name} with ${signer.algorithm.name} as "${kid}".`, ...signing.notes];
  messages.write(lines.map((line) => `${printableLine(line)}\n`).join(""));
  return EXIT.clean;
}
