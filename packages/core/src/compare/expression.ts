const TOKEN = /"(?:[^"\\]|\\.)*"|'((?:[^"'\\]|\\.)*)'|(?<=\w)( )(?=\w)|,(?= ?[)\]}])| /g;

/** Code on one line, without what a formatter may change: `f( 'a', )` is `f("a")`. */
export function normalExpression(code: string): string {
  return code.replace(TOKEN, (token, singleQuoted: string | undefined, betweenWords: string | undefined) => {
    if (singleQuoted !== undefined) return `"${singleQuoted}"`;
    return token.startsWith('"') ? token : (betweenWords ?? "");
  });
}
