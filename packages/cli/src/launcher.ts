#!/usr/bin/env node
// Compiling the program takes longer than linting a card, and Node 20 has no compile cache. So the first run that
// lints saves V8's code beside the program, where only those who could change the program can change it.
import { readFileSync, writeFileSync } from "node:fs";
import { Module } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

const CHECKSUM_BYTES = 4;

const filename = join(__dirname, "program.cjs");
const cachePath = join(__dirname, `node-${process.version}.cache`);
const source = readFileSync(filename);

/** V8 trusts a cache blindly: it would run a damaged one, or one made from another source of the same length. */
const checksumOf = (code: Buffer): number => crc32(code, crc32(source, crc32(process.execPath)));

function readCache(): Buffer | undefined {
  try {
    const file = readFileSync(cachePath);
    const code = file.subarray(CHECKSUM_BYTES);
    return file.readUInt32BE() === checksumOf(code) ? code : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(code: Buffer): void {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(checksumOf(code));
  try {
    writeFileSync(cachePath, Buffer.concat([checksum, code]));
  } catch {
    // A read-only install works the same, and starts more slowly.
  }
}

const script = new Script(Module.wrap(source.toString()), { filename, cachedData: readCache() });

// The cache holds the functions that its run called, so one made by `--help` or by a failure would be of little use.
const onlyPrints = process.argv.slice(2).some((arg) => /^(?:-[hv]|--help|--version|explain)$/.test(arg));
if (script.cachedDataRejected !== false && !onlyPrints) {
  process.on("exit", (code) => {
    if (code < 2) writeCache(script.createCachedData());
  });
}

// The other chunks require the program for the code that they share with it, and must get this instance.
const program = Object.assign(new Module(filename), { filename, loaded: true });
require.cache[filename] = program;
const run: unknown = script.runInThisContext();
if (typeof run === "function") Reflect.apply(run, undefined, [program.exports, require, program, filename, __dirname]);
