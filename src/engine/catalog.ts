// Databases, tables, partitions and settings.
export { changesDefinition, STATISTIC_KEYS } from './metastore/definition-changes.ts';
export { DROPPED_FAMILY, Metastore, METASTORE_FAMILIES } from './metastore/metastore.ts';
export {
  allColumns,
  type Buckets,
  callName,
  type Database,
  type Partition,
  type Properties,
  qualifiedName,
  type Storage,
  type Table,
  usageOf,
  type UserFunction,
} from './metastore/model.ts';
export { parsePartitionFolder, partitionName } from './metastore/partition-name.ts';
export {
  findSetting,
  MEMORY_BUDGET,
  SETTING_DEFINITIONS,
  type SettingDefinition,
  TIME_ZONE,
} from './metastore/setting-definitions.ts';
export { Settings } from './metastore/settings.ts';
export { allUserFunctions } from './statements/catalog.ts';
export { checkDistinctNames } from './statements/create/columns.ts';
export { tableDefinition } from './statements/show/table-definition.ts';
export { INFORMATION_VIEW_NAMES, isInformationSchema } from './metastore/information-schema.ts';
