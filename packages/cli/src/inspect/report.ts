import {
  analyse,
  describeCodeCard,
  printableJson,
  summarise,
  urgencyOf,
  type FileReport,
  type Settings,
} from "@agent-card-lint/core";
import { concealerForCard, inspect, type Conceal, type Inspection } from "@agent-card-lint/core/inspect";
import type { Input } from "@agent-card-lint/library/run";

interface InspectedFile {
  path: string;
  /** What linting would find in this card, and in its file outside any card. */
  summary: { errors: number; warnings: number };
}

export interface InspectionReport extends Inspection, InspectedFile {
  /** Set for a card in code, as is `unknown`: the pointers of what is known only at run time. */
  line?: number;
  unknown?: string[];
  /** Set where a framework builds the card. Its release then decides the layout. */
  framework?: string;
}

export interface InspectedCard {
  report: InspectionReport;
  /** Masks the card's secrets in any text of the report. */
  conceal: Conceal;
  /** A sort key, lowest first: errors of security, other errors, no error. */
  urgency: number;
}

/** A file that should hold a card, and holds none that can be read. */
export interface UnreadFile extends InspectedFile {
  /** The reason, as a sentence. */
  notInspected: string;
}

function countFindings(findings: FileReport["findings"], leftOut: FileReport["leftOut"]): InspectedFile["summary"] {
  const { errors, warnings } = summarise([{ path: "", text: "", suppressed: 0, findings, leftOut }]);
  return { errors, warnings };
}

/** Throws a `UserError` if the input cannot be read. Without `clients`, all are predicted. */
export async function inspectInput(
  input: Input,
  settings: Settings,
  clients: readonly string[] | undefined,
): Promise<{ cards: InspectedCard[]; unread?: UnreadFile }> {
  const analysis = analyse(await input.read(), settings, input.file);
  if (analysis.isForeign) return { cards: [] };
  const { name: path, file } = input;
  const inCards = new Set(analysis.cards.flatMap(({ findings }) => findings));
  const outsideCards = analysis.findings.filter((finding) => !inCards.has(finding));
  const { served } = file;
  const options = { keys: settings.jwks, served, cardUrl: served && (served.redirectedTo ?? path) };
  const cards = analysis.cards.flatMap((analysed) => {
    const { card, source } = analysed;
    if (!card) return [];
    const [code] = describeCodeCard(analysed);
    const inspection = inspect(source.document, card, { ...options, clients, unknowns: source.unknowns });
    const findings = [...outsideCards, ...analysed.findings];
    const report = {
      path,
      ...(code && { line: code.line, unknown: code.unknown, framework: source.framework }),
      ...inspection,
      summary: countFindings(findings, analysed.leftOut),
    };
    const errors = findings.filter(({ severity }) => severity === "error");
    const urgency = Math.min(Number.MAX_SAFE_INTEGER, ...errors.map(urgencyOf));
    return { report, conceal: concealerForCard(source), urgency };
  });
  if (cards.length > 0) return { cards };
  const notInspected = analysis.findings[0]?.message ?? "It is not an agent card.";
  return { cards, unread: { path, notInspected, summary: countFindings(analysis.findings, analysis.leftOut) } };
}

/** In code, a field that seems empty may be filled at run time. `field` tests a pointer. */
export const mayBeUnknown = ({ unknown = [] }: InspectionReport, field: RegExp): boolean =>
  unknown.some((pointer) => pointer === "" || field.test(pointer));

/** No key of the report comes from the card, so concealing its values is enough. */
function concealed({ report, conceal }: InspectedCard): unknown {
  return JSON.parse(
    JSON.stringify(report, (_, value: unknown) => (typeof value === "string" ? conceal(value) : value)),
  );
}

export function formatInspectionJson(cards: InspectedCard[], unread: UnreadFile[], isList: boolean): string {
  const reports = [...cards.map(concealed), ...unread];
  return `${printableJson(isList ? reports : reports[0])}\n`;
}
