// What the lexer and the splitter of scripts must agree on.

/** `\s` takes in no-break spaces; web pages also leave zero-width ones. */
export const SPACE = /[\s\u200b]+/;

export const COMMENT = /--[^\n\r]*|\/\*[\s\S]*?\*\//;

export const QUOTED_NAME = /`[^`]*(?:``[^`]*)*`/;

/** A word processor curls quotes either way round, or only the first. Inside straight quotes a curly one is text. */
export const STRING = new RegExp(
  [
    ["'", "'"],
    ['"', '"'],
    ['‘’', "‘’'"],
    ['“”', '“”"'],
  ]
    .map(([open, close]) => `[${open}][^${close}\\\\]*(?:\\\\[\\s\\S][^${close}\\\\]*)*[${close}]`)
    .join('|'),
);

export const VARIABLE = /\$\{([^}$ ]+)\}/g;

/** A function's JavaScript, in which nothing needs escaping. */
export const CODE = /\$\$[\s\S]*?\$\$/;

/** JavaScript has a `${...}` of its own, so no variable is looked for in here. */
export const FUNCTION_CODE = new RegExp(`\\bjavascript\\s+as\\s*${CODE.source}`, 'gi');

/** The start of what Hive's shell handles itself. The rest of such a line is plain text, not HiveQL. */
export const COMMAND_START =
  /^(?:!|(?:set|reset|source|dfs|reload|(?:add|list|delete)\s+(?:jar|file|archive)s?)(?![^\s;]))/i;
