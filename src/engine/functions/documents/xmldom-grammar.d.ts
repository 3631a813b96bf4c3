declare module '@xmldom/xmldom/lib/grammar.js' {
  const grammar: {
    /** Joins its parts into one regular expression, which has no state: it is neither global nor sticky. */
    reg(...parts: (string | RegExp)[]): RegExp;
  };
  export default grammar;
}
