/** The first group of each stays, and the rest is the password. */
const PASSWORDS = [
  // In an address, a SET or a table's properties.
  /((?:password|passwd|http\.header\.[\w-]+|secret(?:[._]\w+){0,2})['"`]?\s*=\s*)(?:'[^']*'|"[^"]*"|[^\s;'"]+)/gi,
  /(^[ \t]*!c\w*[ \t]+\S+[ \t]+\S+[ \t]+)\S.*/gim,
  /((?<![^\s;|&(])(?:beeline|hive)(?= ).{0,2000}? --?p(?: +|=))(?:'[^']*'|"[^"]*"|\S+)/gi,
  // The same two commands within a line, as in a comment or in Markdown's backticks.
  /(!connect +jdbc:[^\s`]+ +[^\s`]+ +)(?:'[^']*'|"[^"]*"|[^\s`]+)/gi,
  /(`(?:beeline|hive)(?= )[^`\n]{0,2000}? --?p(?: +|=))(?:'[^']*'|"[^"]*"|[^\s`]+)/gi,
];

/** A statement, a command or a line of a log, fit to be kept. */
export function withoutPasswords(text: string): string {
  return PASSWORDS.reduce((hidden, pattern) => hidden.replace(pattern, '$1***'), text);
}
