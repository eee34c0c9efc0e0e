// What `sdk-usage` says about a2a-go.

export const GO_MESSAGES = {
  pointerToStruct: `a2a-go v2 cannot serialise a pointer to {{class}}, so the card's handler panics or answers with an error. Remove the "&".`,
};
