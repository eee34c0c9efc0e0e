// What code outside the repository is known to do with an argument, or with the object whose method it is.

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const READING_PACKAGES = words(`a2a aiohttp bottle click django falcon fastapi flask httpx json litestar logging loguru
  orjson pprint pydantic quart requests rich sanic simplejson starlette structlog tornado typer ujson uvicorn vertexai yaml`);
const READING_MODULES = /^(?:google\.(?:adk|protobuf|cloud)|dataclasses\.asdict|copy\.)/;
const READING_BUILTINS = words(
  `all any ascii bool format getattr hasattr id isinstance len max min print repr str sum type`,
);

export function onlyReadsArguments(path: string): boolean {
  const [root = "", name = ""] = path.split(".");
  return root === "builtins" ? READING_BUILTINS.has(name) : READING_PACKAGES.has(root) || READING_MODULES.test(path);
}

/** The functions whose result has the content of their last argument. */
export const COPIERS = words(`builtins.list builtins.tuple builtins.dict copy.copy copy.deepcopy typing.cast`);

/** The functions that give the items of their arguments, in another order or container. */
export const ITERATORS = words(`builtins.set builtins.frozenset builtins.sorted builtins.reversed builtins.iter`);

/** The functions that give the items of their arguments in tuples. */
export const ZIPPERS = words(`builtins.enumerate builtins.zip`);

/** The functions and methods that fill an instance from a dict. */
export const PARSERS = words(`model_validate parse_obj from_dict ParseDict`);

export const LOGGING_METHODS = words(`debug info warn warning error exception critical log`);

/** Methods of any object that only read their arguments: those of loggers, strings, streams and protobuf messages. */
export const READING_METHODS = words(`${[...LOGGING_METHODS].join(" ")} join format write send_json print print_json
  CopyFrom MergeFrom issubset issuperset intersection isdisjoint index count`);

/** A registry or a platform that is sent a card may fill in the rest, such as the URL. */
export const sendsRequest = (path: string): boolean => /^(?:httpx|requests)\./.test(path);

export const COPYING_METHODS = words(`copy model_copy model_dump dict to_dict as_dict`);
export const GROWING_METHODS = words(`append extend add insert`);

/** The methods that leave their object as it is. Any other may change it. */
export const QUERY_METHODS =
  /^(?:(?:get|is|has|to|as|model_dump|supports)(?:_|$)|(?:keys|values|items|index|count|json|HasField|SerializeToString)$)/;

/** `Server(agent_card=card)` serves a card, whichever package the class comes from. */
export const isServerOption = (callee: string, keyword: string | undefined): boolean =>
  /^(?:[A-Z]|__init__$)/.test(callee) && /(?:^|_)card$/.test(keyword ?? "");
