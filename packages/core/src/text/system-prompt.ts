import type { Range } from "../json/range.ts";

const SENTENCE_START = String.raw`(?<=^|[\n.!:] {0,4}|[#*>-] )`;
const YOU_ARE = String.raw`you(?: are|['’]re) (?:[\w-]{1,30}, )?(?:an?|the) (?:[\w'’&/-]{1,30},? ){0,6}?`;
/** The noun ends its phrase, and the sentence is no question: not "You are an agent developer" or "…an agent?". */
const END_OF_ROLE = String.raw`(?=[.,:;!\n]|$| (?:that|who|which|for|of|in|at|with|named|called|\w{2,20}(?:ing|ed)|responsible)\b)(?![^.!\n]{0,200}\?)`;

const sentenceStarting = (...forms: string[]): RegExp =>
  new RegExp(forms.map((form) => SENTENCE_START + form).join("|"), "i");

/** Tells a model what it is, which is enough alone: "You are a helpful assistant." */
const MODEL_ROLE = sentenceStarting(
  `${YOU_ARE}(?:assistant|agent|chatbot|bot|AI|LLM|language model|orchestrator)${END_OF_ROLE}`,
  "你是一[个名位][^。\\n]{0,30}(?:助手|助理|智能体)",
);

/** Could also address a customer, so it counts only beside an instruction: "You are a tax expert." */
const ANY_ROLE = sentenceStarting(
  String.raw`you(?: are|['’]re) (?:[\w-]{1,30}, )?(?:an?|the) [\w-]{1,30}`,
  String.raw`(?:you (?:will )?)?act as (?:an?|the) [\w-]{1,30}`,
  String.raw`your (?:\w{1,12} )?(?:role|task|job|purpose) is to\b`,
);

const INSTRUCTION = sentenceStarting(
  String.raw`(?:always|never|only|do not|don['’]t|you (?:must|should)(?: not| always| never)?) (?:call|use|respond|answer|reply|return|output|reveal|ask|invent|make up|delegate)\b`,
  String.raw`(?:when|if) (?:the|a) user\b`,
  String.raw`(?:respond|answer|reply) (?:only|in|with)\b`,
  String.raw`(?:rules|instructions|guidelines|constraints|output format)[:*]{0,3}\r?\n`,
  String.raw`your (?:\w{1,12} )?(?:role|task|job|purpose) is to\b`,
);

/** The words that show a text to be the instructions of the agent's own model. */
export function findSystemPrompt(text: string): Range | undefined {
  if (!/\byou(?: are|['’]re|r )|\bact as |你是/i.test(text)) return undefined;
  const certain = MODEL_ROLE.exec(text);
  const role = certain ?? ANY_ROLE.exec(text);
  if (!role) return undefined;
  const end = role.index + role[0].length;
  return certain || INSTRUCTION.test(text.slice(end)) ? [role.index, end] : undefined;
}
