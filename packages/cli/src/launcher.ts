#!/usr/bin/env node
// Compiling the program takes longer than linting a card, and Node 20 has no compile cache. So the first run that
// uses a chunk saves V8's code beside it, where only those who could change the chunk can change that code.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

const CHECKSUM_BYTES = 4;

interface Chunk {
  filename: string;
  source: Buffer;
}

const cachePathOf = ({ filename }: Chunk): string => filename.replace(/cjs$/, `${process.version}.cache`);

/** V8 trusts a cache blindly: it would run a damaged one, or one made from another source of the same length. */
const checksumOf = (code: Buffer, { source }: Chunk): number => crc32(code, crc32(source, crc32(process.execPath)));

function readCache(chunk: Chunk): Buffer | undefined {
  try {
    const file = readFileSync(cachePathOf(chunk));
    const code = file.subarray(CHECKSUM_BYTES);
    return file.readUInt32BE() === checksumOf(code, chunk) ? code : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(script: Script, chunk: Chunk): void {
  const [checksum, code] = [Buffer.alloc(CHECKSUM_BYTES), script.createCachedData()];
  checksum.writeUInt32BE(checksumOf(code, chunk));
  try {
    writeFileSync(cachePathOf(chunk), Buffer.concat([checksum, code]));
  } catch {
    // A read-only install works the same, and starts more slowly.
  }
}

const compile = (chunk: Chunk, filename: string): Script =>
  new Script(Module.wrap(chunk.source.toString()), { filename, cachedData: readCache(chunk) });

/** V8 also refuses a sound cache while a grammar has changed its flags. By the exit they are back, so ask again. */
const isStale = ([{ cachedDataRejected }, chunk]: [Script, Chunk]): boolean =>
  cachedDataRejected === undefined || (cachedDataRejected && compile(chunk, "").cachedDataRejected !== false);

const requireBuiltIn = createRequire(__filename);
const scripts = new Map<Script, Chunk>();

/** The `require` of every chunk. */
function load(name: string): unknown {
  if (!name.startsWith("./")) return requireBuiltIn(name);
  const filename = join(__dirname, name);
  const known = require.cache[filename];
  if (known) return known.exports;

  const chunk = { filename, source: readFileSync(filename) };
  const script = compile(chunk, filename);
  scripts.set(script, chunk);

  const module = (require.cache[filename] = Object.assign(new Module(filename), { filename, loaded: true }));
  const run: unknown = script.runInThisContext();
  if (typeof run === "function") Reflect.apply(run, undefined, [module.exports, load, module, filename, __dirname]);
  return module.exports;
}

// A cache holds the functions that its runs called, so one made by `--help` or by a failure would be of little use.
const onlyPrints = process.argv.slice(2).some((arg) => /^(?:-[hv]|--help|--version|explain)$/.test(arg));
process.on("exit", (code) => {
  if (onlyPrints || code >= 2 || ![...scripts].some(isStale)) return;
  // A new chunk means a new kind of run, which calls new functions of the other chunks too.
  for (const [script, chunk] of scripts) writeCache(script, chunk);
});

load("./program.cjs");
