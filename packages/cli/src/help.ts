import { EXIT, type ExitCode } from "./exit-codes.ts";

const CONFIG = "--config FILE           Use this file, not the nearest agent-card-lint.json";
const SEARCH = "--search content|names  Find cards by what files hold, or only by their names";
const TARGET = "--target LAYOUT         The layout that cards must have: 1.0, dual or 0.3";
const HEADER = "--header 'NAME: VALUE'  Send a header with each request (repeatable)";
const JSON_FORMAT = "--json                  The same as --format json";
const OUTPUT = "--output FILE           Write the report to a file";

const HELP = {
  lint: `Lints and fixes A2A agent cards.

Usage
  agent-card-lint [FILE | FOLDER | GLOB | URL | HOST:PORT | -]... [options]

With no path, it searches the working directory. With -, it reads JSON from standard input.

Other commands, each with its own --help
  agent-card-lint init
  agent-card-lint inspect [FILE | FOLDER | URL]...
  agent-card-lint diff OLD NEW [--drift] | --base REF
  agent-card-lint keygen --kid ID
  agent-card-lint sign FILE --key FILE --kid ID [--jku URL] [--also-sdk]
  agent-card-lint explain [RULE | WORD]
  agent-card-lint server --stdio

Fixing
  --fix                   Apply every fix that has one right result
  --dry-run               With --fix: print a unified diff, and write nothing
  --unsign                With --fix: remove signatures, so that fixes can apply
  --migrate-to VERSION    Declare that the server speaks this A2A version, such as 1.0

Checking
  ${CONFIG}
  ${SEARCH}
  ${TARGET}
  --client NAME           Require that this client can use the card (repeatable)
  --jwks FILE             Verify signatures with this JSON Web Key Set
  --probe                 Ask the running agent whether its card is true (starts no task)
  --allow-origin ORIGIN   Let --probe call this origin, besides the URL's own (repeatable)
  ${HEADER}
  --new-since REF         Fail only on findings that are new since HEAD forked from REF
  --strict                Fail on warnings too

Output
  --all                   List every finding and unknown value, repeats included
  --quiet                 List errors only
  --format FORMAT         pretty (the default), json, sarif, github, gitlab or junit
  ${JSON_FORMAT}
  ${OUTPUT}
  --help, --version

Exit codes
  0  no card has an error    1  a card has an error    2  could not do its job
`,

  init: `Sets a repository up. Run it in the repository's root.

Usage
  agent-card-lint init

It lists the cards that it finds, writes agent-card-lint.json, and prints the set-up to copy for
your editor, pull requests and pre-commit. With no card, it writes a starter. It overwrites nothing.
`,

  inspect: `Says what a card offers, and which clients can use it.

Usage
  agent-card-lint inspect FILE | URL | HOST:PORT | -   One card in full
  agent-card-lint inspect [FOLDER | GLOB | FILE]...    A row for each card, worst first

Options
  --client NAME           Show this client in full; bifrost adds its registration (repeatable)
  --jwks FILE             Verify signatures with this JSON Web Key Set
  ${HEADER}
  ${CONFIG}
  ${SEARCH}
  ${TARGET}
  --format FORMAT         pretty (the default) or json
  ${JSON_FORMAT}
  ${OUTPUT}

Exit codes
  0  inspected, even if a card has errors    2  could not do its job
`,

  diff: `Finds the changes to a card that break its callers.

Usage
  agent-card-lint diff OLD NEW      Two cards: each a file, a URL or -
  agent-card-lint diff --base REF   Every card, against the commit where HEAD forked from REF

Options
  --drift                 With OLD and NEW: fail on any value that differs
  ${HEADER}
  ${CONFIG}
  ${SEARCH}
  --format FORMAT         pretty (the default), json or markdown
  ${JSON_FORMAT}
  ${OUTPUT}

Exit codes
  0  nothing breaks    1  a breaking change, or drift    2  could not compare
`,

  keygen: `Makes a signing key, and adds its public half to a key set.

Usage
  agent-card-lint keygen --kid ID [options]

Options
  --kid ID                The id under which verifiers find the public key
  --key FILE              Where to write the private key; never over an existing file
  --jwks FILE             The JSON Web Key Set to create, or to add to
  ${CONFIG}
`,

  sign: `Signs a JSON card in place. With -, it prints the signed card. A card with errors is refused.

Usage
  agent-card-lint sign FILE|- --key FILE --kid ID [options]

Options
  --key FILE              The private key, as PEM or JWK
  --kid ID                The id under which verifiers find the public key
  --jku URL               Where the key set is published
  --also-sdk              Add a second signature if the JavaScript and Python SDKs need one
  ${CONFIG}
  ${TARGET}

Exit codes
  0  signed    1  the card has errors    2  could not do its job
`,

  explain: `Describes the rules, and the changes that diff reports.

Usage
  agent-card-lint explain           Lists the rules
  agent-card-lint explain RULE      Says why the rule matters, with examples
  agent-card-lint explain WORD...   Finds the rules about a subject, such as oauth
`,

  server: `Runs the language server, which shows findings and fixes in any editor. The editor starts it.

Usage
  agent-card-lint server --stdio
`,
};

export function printHelp(command: keyof typeof HELP): ExitCode {
  process.stdout.write(HELP[command]);
  return EXIT.clean;
}
