/** Whether a value satisfies the strict card schema. `scripts/build-validators.ts` compiles it with ajv. */
export declare function validate(value: unknown): boolean;
