import type { Linter } from "eslint";

/** The rules of typescript-eslint that need type information. A test holds the list to its `disableTypeChecked`. */
const NAMES = `
  await-thenable consistent-return consistent-type-exports dot-notation naming-convention no-array-delete
  no-base-to-string no-confusing-void-expression no-deprecated no-duplicate-type-constituents no-floating-promises
  no-for-in-array no-generated-empty-object-type no-implied-eval no-meaningless-void-operator no-misused-promises
  no-misused-spread no-mixed-enums no-redundant-type-constituents no-unnecessary-boolean-literal-compare
  no-unnecessary-condition no-unnecessary-qualifier no-unnecessary-template-expression
  no-unnecessary-type-arguments no-unnecessary-type-assertion no-unnecessary-type-conversion
  no-unnecessary-type-parameters no-unsafe-argument no-unsafe-assignment no-unsafe-call
  no-unsafe-class-instance-assignment no-unsafe-enum-assignment no-unsafe-enum-comparison no-unsafe-member-access
  no-unsafe-operand no-unsafe-return no-unsafe-type-assertion no-unsafe-unary-minus
  no-unused-destructure-type-properties no-useless-default-assignment non-nullable-type-assertion-style
  only-throw-error prefer-destructuring prefer-find prefer-includes prefer-nullish-coalescing
  prefer-optional-chain prefer-promise-reject-errors prefer-readonly prefer-readonly-parameter-types
  prefer-reduce-type-parameter prefer-regexp-exec prefer-return-this-type prefer-string-starts-ends-with
  promise-function-async related-getter-setter-pairs require-array-sort-compare require-await
  restrict-plus-operands restrict-template-expressions return-await strict-boolean-expressions strict-void-return
  switch-exhaustiveness-check unbound-method use-unknown-in-catch-callback-variable
`;

/** A type-checked preset without `files` reaches JSON and Python too, where these rules would throw. */
export const TYPED_RULES_OFF: Linter.RulesRecord = Object.fromEntries(
  NAMES.trim()
    .split(/\s+/)
    .map((name) => [`@typescript-eslint/${name}`, "off"]),
);
