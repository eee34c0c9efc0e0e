// What `sdk-usage` says about @a2a-js/sdk.

const TOO_OLD = `This card is written for SDK 0.x, but the project requires {{sdk}}, whose server and clients need "supportedInterfaces".`;
const BY_HAND = `${TOO_OLD} Migrate it by hand, since`;
const CASE_FORM = `This serves the card's security schemes in their "$case" form, which clients read as empty, so they send no credentials.`;

export const SCRIPT_MESSAGES = {
  scriptTooNew: `This card is written for SDK 1.x, but the project installs {{sdk}}, which speaks only A2A 0.3 and knows no "supportedInterfaces". Require 1.x, or give the card a "url".`,
  scriptTooOld: `${TOO_OLD} Migrate it to the types of 1.x.`,
  scriptOpenCard: `${BY_HAND} a spread or a later change may give it other fields.`,
  scriptUnknownPart: `${BY_HAND} "{{key}}" is only known at run time.`,
  scriptOddPart: `${BY_HAND} "{{key}}" does not have the form that SDK 0.x asks for.`,
  scriptImportedPart: `${BY_HAND} "{{key}}" is written in another file.`,
  scriptTypedPart: `${BY_HAND} "{{key}}" has a type that would not fit afterwards.`,
  scriptSplitPart: `${BY_HAND} "{{key}}" and what belongs with it are written in different objects.`,
  scriptSeveralFlows: `${BY_HAND} "{{key}}" has several OAuth flows, and A2A 1.0 needs a scheme for each.`,
  scriptOtherCard: `${TOO_OLD} The cards of a file are migrated together, so first migrate the one that has no fix by hand.`,
  oldExpressApp: `{{sdk}} has no A2AExpressApp, so the server does not start. Mount agentCardHandler and jsonRpcHandler in its place.`,
  caseFormServed: `${CASE_FORM} Serve AgentCard.toJSON(card).`,
  caseFormBesideLegacy: `${CASE_FORM} "legacyCompat" needs that form, so give requests with A2A-Version 1.0 a second handler that serves AgentCard.toJSON(card).`,
  wireFormToLegacy: `"legacyCompat" cannot read the schemes of AgentCard.toJSON(card), so clients of v0.3 get HTTP 500. Give them a second handler, with the card as it is.`,
};

export const SCRIPT_AFTER_FIX = {
  scriptTooOld:
    "The card is migrated to @a2a-js/sdk 1.x. The rest of the program has its own migration: see the SDK's migration guide.",
};
