/** The part of ncc's API that the build uses. The package ships no types. */
declare module "@vercel/ncc" {
  interface Options {
    cache: false;
    esm: true;
    quiet: boolean;
  }

  interface Bundle {
    code: string;
    /** The other files, by name: the chunks and a package.json. */
    assets: Record<string, { source: string | Buffer }>;
    /** webpack's own. A module's `resource` is its file. */
    stats: { compilation: { modules: Iterable<{ resource?: string; modules?: { resource?: string }[] }> } };
  }

  export default function ncc(entry: string, options: Options): Promise<Bundle>;
}
