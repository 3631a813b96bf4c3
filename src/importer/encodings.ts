/** The encodings that are offered for a file that is not UTF-8, the commonest first, with what each is used for. */
export const LEGACY_ENCODINGS = new Map([
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['ISO-8859-2', 'Central European, Unix'],
  ['windows-1251', 'Cyrillic'],
  ['KOI8-R', 'Cyrillic, Unix'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1255', 'Hebrew'],
  ['windows-1256', 'Arabic'],
  ['windows-1257', 'Baltic'],
  ['windows-1258', 'Vietnamese'],
  ['windows-874', 'Thai'],
  ['macintosh', 'Western European, Mac'],
  ['GBK', 'Simplified Chinese'],
  ['Big5', 'Traditional Chinese'],
  ['Shift_JIS', 'Japanese'],
  ['EUC-JP', 'Japanese, Unix'],
  ['EUC-KR', 'Korean'],
]);

export const WIDE_ENCODINGS = new Map([
  ['UTF-16LE', 'Unicode, Windows'],
  ['UTF-16BE', 'Unicode, Java'],
]);

export const ENCODINGS = ['UTF-8', ...WIDE_ENCODINGS.keys(), ...LEGACY_ENCODINGS.keys()];
