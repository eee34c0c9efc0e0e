// Where a value goes from a name, a pattern, a member or an export that it is given to.
import type * as t from "@babel/types";
import { commonJsExportAt, WHOLE } from "../names/links.ts";
import type { Module, Site } from "../names/module.ts";
import { isAccess, isMethod, isPrivate, isWrapper, nameOf, type Access } from "../syntax/nodes.ts";
import { ANY, leadsTo, RESULT, type Holder, type Path, type Trace } from "./uses.ts";

export function followTarget(trace: Trace, { module, node, path }: Holder): void {
  const assign = (inner: t.Node | null, within = path) => {
    if (inner) trace.assign({ module, node: inner, path: within });
  };
  switch (node.type) {
    case "Identifier":
      followName(trace, { module, node, path });
      break;
    case "VariableDeclaration":
      for (const { id } of node.declarations) assign(id);
      break;
    case "AssignmentPattern":
      assign(node.left);
      break;
    case "TSParameterProperty":
      assign(node.parameter);
      holdByKey(trace, module, nameOf("left" in node.parameter ? node.parameter.left : node.parameter), path);
      break;
    case "ObjectPattern":
    case "ArrayPattern":
      for (const part of node.type === "ObjectPattern" ? node.properties : node.elements) {
        if (part?.type === "RestElement" && path.length === 0) trace.uses.copies.push(node);
        else if (part?.type === "RestElement") assign(part.argument);
        else if (part?.type !== "ObjectProperty") assign(path[0] === ANY ? part : null, path.slice(1));
        else if (path.length === 0) trace.uses.reads.add(nameOf(part));
        else if (leadsTo(path, nameOf(part))) assign(part.value, path.slice(1));
      }
      break;
    default:
      if (isWrapper(node)) assign(node.expression);
      else if (isAccess(node)) followStore(trace, { module, node }, path);
      else trace.uses.escapes = true;
  }
}

function followName(trace: Trace, { module, node, path }: Holder): void {
  const binding = module.bindingOf(node);
  if (!binding) trace.uses.escapes = true;
  for (const name of binding?.declarations ?? []) {
    if (name !== node) trace.uses.holders.push({ module, node: name, path });
    followExports(trace, { module, node: name, path });
  }
  for (const name of binding?.references ?? []) trace.hold({ module, node: name, path });
}

function followStore(trace: Trace, { module, node }: Site<Access>, path: Path): void {
  const key = nameOf(node);
  if (commonJsExportAt(node) !== undefined) return;
  // Koa serves what is assigned to `ctx.body`.
  if (key === "body") trace.uses.isServed = true;
  else if (node.object.type === "ThisExpression") holdByKey(trace, module, key, path);
  else trace.assign({ module, node: node.object, path: [key ?? ANY, ...path] });
}

export function holdInClass(trace: Trace, { module, node, path }: Holder): void {
  const within = isMethod(node) && node.kind === "get" ? path.slice(1) : path;
  if (!isPrivate(node) && within.every((step) => step === RESULT)) trace.uses.isPublic = true;
  holdByKey(trace, module, nameOf(node), within);
}

/** Any `x.key` may be the member of a class, since the type of `x` is not known. */
export function holdByKey(trace: Trace, module: Module, key: string | undefined, path: Path): void {
  if (key === undefined) trace.uses.escapes = true;
  else for (const node of module.accessesOf(key)) trace.hold({ module, node, path });
}

export function followExports(trace: Trace, { module, node, path }: Holder): void {
  for (const exportName of module.exportNamesOf(node)) {
    const inModule = exportName === WHOLE ? path : [exportName, ...path];
    if (inModule.length <= 1) trace.uses.isPublic = true;
    for (const { name, ...site } of trace.modules.importsOf(module)) {
      const isWhole = name === WHOLE || (name === "default" && exportName === WHOLE);
      if (!isWhole && inModule[0] !== name) continue;
      const holder = { ...site, path: isWhole ? inModule : inModule.slice(1) };
      if (site.node.type === "Identifier") trace.assign(holder);
      else trace.hold(holder);
    }
  }
}
