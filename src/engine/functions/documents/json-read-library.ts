import { dialectOf } from '../../formats/delimited/dialect.ts';
import { HIVE_FLAVOUR } from '../../formats/json/flavour.ts';
import { JsonMismatch, jsonReader } from '../../formats/json/json-values.ts';
import { executionError, type HiveError } from '../../types/error.ts';
import { parseJson } from '../../types/json.ts';
import type { HiveType } from '../../types/type.ts';
import type { Value } from '../../types/value.ts';

function refusal(problem: string): HiveError {
  return executionError(`Error parsing json: ${problem}`, {
    explanation: 'json_read fails on such a text. get_json_object gives NULL instead.',
  });
}

/** Reads a JSON text as the JSON SerDe reads a column of this type. */
export function documentReaderFor(type: HiveType): (document: string) => Value {
  const read = jsonReader(type, { dialect: dialectOf(new Map()), flavour: HIVE_FLAVOUR, onMisfit: () => {} });
  return (document) => {
    if (document.trim() === '') return null;
    const json = parseJson(document);
    if (json === undefined) throw refusal(`${document.slice(0, 80)} is not JSON`);
    try {
      return read(json);
    } catch (error) {
      throw error instanceof JsonMismatch ? refusal(error.message) : error;
    }
  };
}
