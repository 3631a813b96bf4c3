import type { FunctionDefinition } from '../definition.ts';
import { allFunctions, findFunction } from '../registry.ts';
import { contribFunctions } from './contrib.ts';

const HIVE_CLASS =
  /^org\.apache\.hadoop\.hive\.ql\.udf\.(?:generic\.|xml\.)?(?:Generic)?UD[AT]?F(?:BinarySetFunctions\$|Date(?=Floor))?(\w+)$/;
const CONTRIB_CLASS = /^org\.apache\.hadoop\.hive\.contrib\.(?:[a-z]+\.)+(\w+)$/;
/** Before Hive 4, scripts took the geospatial functions from Esri's own library. */
const SPATIAL_CLASS = /^(?:com\.esri\.hadoop\.hive|org\.apache\.hadoop\.hive\.ql\.udf\.esri)\.(ST_\w+)$/;

/** Most classes are named after their function, as GenericUDFDateAdd is after date_add. These are not. */
const OTHER_NAMES = new Map(
  Object.entries({
    Average: 'avg',
    Correlation: 'corr',
    Covariance: 'covar_pop',
    CovarianceSample: 'covar_samp',
    StdSample: 'stddev_samp',
    VarianceSample: 'var_samp',
    Json: 'get_json_object',
    Date: 'to_date',
    StringToMap: 'str_to_map',
    PosMod: 'pmod',
    OPPositive: 'positive',
    OPNegative: 'negative',
    OPNull: 'isnull',
    OPNotNull: 'isnotnull',
    OPPlus: '+',
    OPMinus: '-',
    OPMultiply: '*',
    OPDivide: '/',
    OPMod: '%',
    OPLongDivide: 'div',
    OPBitShiftLeft: 'shiftleft',
    OPBitShiftRight: 'shiftright',
    OPBitShiftRightUnsigned: 'shiftrightunsigned',
    CurrentDB: 'current_database',
    SortArrayByField: 'sort_array_by',
    ToDate: 'date',
    ToBinary: 'binary',
    ToBoolean: 'boolean',
    ToByte: 'tinyint',
    ToShort: 'smallint',
    ToInteger: 'int',
    ToLong: 'bigint',
    ToFloat: 'float',
    ToDouble: 'double',
    ToString: 'string',
    Union: 'create_union',
    UUID: 'uuid',
    XPathInteger: 'xpath_int',
  }),
);

/** The function that one of Hive's own classes, or one of hive-contrib or Esri, implements. */
export function functionOfClass(className: string): FunctionDefinition | undefined {
  const contrib = CONTRIB_CLASS.exec(className)?.[1];
  if (contrib) return contribFunctions.get(contrib);
  const spatial = SPATIAL_CLASS.exec(className)?.[1];
  if (spatial) return findFunction(spatial);
  const own = HIVE_CLASS.exec(className)?.[1];
  if (!own) return undefined;
  const isNamed = (name: string): boolean => name.replaceAll('_', '') === own.toLowerCase();
  const other = OTHER_NAMES.get(own);
  return other
    ? findFunction(other)
    : allFunctions.find(({ name, aliases = [] }) => [name, ...aliases].some(isNamed));
}
