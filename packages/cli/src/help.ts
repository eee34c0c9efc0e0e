import { EXIT, type ExitCode } from "./exit-codes.ts";

const HELP = `Lints and fixes A2A agent cards.

Usage
  agent-card-lint [FILE | FOLDER | GLOB | URL | -]... [options]
  agent-card-lint init
  agent-card-lint diff OLD NEW [--drift] | --base REF [--format pretty|json|markdown]
  agent-card-lint inspect FILE|URL [--json]
  agent-card-lint keygen --kid ID [--key FILE] [--jwks FILE]
  agent-card-lint sign FILE|- --key FILE --kid ID [--jku URL] [--also-sdk]
  agent-card-lint explain [RULE]
  agent-card-lint server --stdio

With no path, it searches the working directory. With -, it reads standard input.

Fixing
  --fix                   Apply every fix that has one right result
  --dry-run               With --fix: print a unified diff, and write nothing
  --unsign                With --fix: remove signatures, so that fixes can apply
  --migrate-to VERSION    The A2A version that the server speaks, for migrated interfaces

Checking
  --config FILE           Use this file, not the nearest agent-card-lint.json
  --search names|content  content also finds cards in any JSON, Python, TypeScript and JavaScript
  --target LAYOUT         Hold cards to 1.0, dual or 0.3
  --client NAME           Require that this client can use the card (repeatable)
  --jwks FILE             Verify signatures with this JSON Web Key Set; keygen adds to it
  --header 'NAME: VALUE'  Send a header when fetching a URL or probing (repeatable)
  --probe                 Ask the running agent whether its card is true, without a message
  --allow-origin ORIGIN   Let --probe call this origin, besides the URL's own (repeatable)
  --new-since REF         Fail only on findings that are new since HEAD forked from REF
  --drift                 With diff: fail on any value that differs, as the cards are written
  --strict                Fail on warnings too

Signing
  --key FILE              The private key, as PEM or JWK; keygen writes it, and never over a file
  --kid ID                The id under which verifiers find the public key
  --jku URL               Where the key set is published
  --also-sdk              Add a signature for the JavaScript and Python SDKs, where their payload differs

Output
  --format FORMAT         pretty (the default), json, sarif, github or junit
  --json                  The same as --format json
  --output FILE           Write the report to a file
  --quiet                 Report errors only
  --help, --version

Exit codes
  0  no error    1  an error, or a breaking change    2  could not do its job
`;

export function printHelp(): ExitCode {
  process.stdout.write(HELP);
  return EXIT.clean;
}
