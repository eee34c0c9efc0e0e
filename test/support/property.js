import fc from "fast-check";

const RUNS = Number(process.env.PROPERTY_RUNS ?? 200);
const SEED = Number(process.env.PROPERTY_SEED ?? 1);

/** Checks a property on seeded input. The two variables make a longer run, or another one. */
export function forAll(...arbitrariesAndCheck) {
  fc.assert(fc.property(...arbitrariesAndCheck), { numRuns: RUNS, seed: SEED });
}

export async function forAllAsync(...arbitrariesAndCheck) {
  await fc.assert(fc.asyncProperty(...arbitrariesAndCheck), { numRuns: RUNS, seed: SEED });
}
