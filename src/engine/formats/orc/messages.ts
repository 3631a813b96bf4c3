/** The field numbers of ORC's metadata messages, as its specification gives them. */
export const POSTSCRIPT = {
  footerLength: 1,
  compression: 2,
  compressionBlockSize: 3,
  version: 4,
  metadataLength: 5,
  writerVersion: 6,
  magic: 8000,
} as const;

export const FOOTER = {
  headerLength: 1,
  contentLength: 2,
  stripes: 3,
  types: 4,
  numberOfRows: 6,
  statistics: 7,
  rowIndexStride: 8,
  encryption: 10,
  calendar: 11,
} as const;

export const ENCRYPTION = { variants: 3, variantRoot: 1 } as const;

export const CALENDAR = { julianGregorian: 1, proleptic: 2 } as const;

export const STRIPE = { offset: 1, indexLength: 2, dataLength: 3, footerLength: 4, numberOfRows: 5 } as const;
export const STRIPE_FOOTER = { streams: 1, columns: 2, writerTimezone: 3 } as const;
export const STREAM_INFO = { kind: 1, column: 2, length: 3 } as const;
export const COLUMN_ENCODING = { kind: 1, dictionarySize: 2 } as const;

/** The statistics of the stripes, and within each, of its columns. */
export const METADATA = { stripes: 1, columns: 1 } as const;
/** Within the statistics of one type. The last two are those of timestamps, which have no sum. */
export const EXTREMES = { minimum: 1, maximum: 2, sum: 3, minimumUtc: 3, maximumUtc: 4 } as const;

export const STATISTICS = {
  numberOfValues: 1,
  integer: 2,
  double: 3,
  string: 4,
  boolean: 5,
  decimal: 6,
  date: 7,
  binary: 8,
  timestamp: 9,
  hasNull: 10,
} as const;
