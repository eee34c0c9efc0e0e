import type { SchemaError } from "../schema-error.ts";
import type { Config } from "../../contract/config.ts";

/** Whether a value satisfies the config schema. `scripts/build-validators.ts` compiles it with ajv. */
export declare const validate: { (value: unknown): value is Config; errors?: SchemaError[] | null };
