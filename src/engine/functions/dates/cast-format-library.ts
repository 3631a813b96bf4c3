export { PatternError } from '../../types/sql-time/pattern.ts';
export { sqlTimeReaderFor } from '../../types/sql-time/read.ts';
export { sqlTimeWriterFor } from '../../types/sql-time/write.ts';
