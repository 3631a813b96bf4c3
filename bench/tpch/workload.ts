import type { BenchTable, Workload } from '../workload.ts';
import { tpchQueries } from './queries.ts';

const TYPES: Record<string, string> = { i: 'INT', m: 'DECIMAL(15,2)', d: 'DATE', s: 'STRING' };

function table(name: string, prefix: string, columns: string): BenchTable {
  const definitions = columns.split(/\s+/).map((column) => column.split(':'));
  return {
    name,
    delimiter: '|',
    columns: definitions.map(([column, type]) => `${prefix}_${column} ${TYPES[type!]}`),
  };
}

export function tpchWorkload(scale: number): Workload {
  return {
    tables: [
      table('region', 'r', 'regionkey:i name:s comment:s'),
      table('nation', 'n', 'nationkey:i name:s regionkey:i comment:s'),
      table('supplier', 's', 'suppkey:i name:s address:s nationkey:i phone:s acctbal:m comment:s'),
      table(
        'customer',
        'c',
        'custkey:i name:s address:s nationkey:i phone:s acctbal:m mktsegment:s comment:s',
      ),
      table('part', 'p', 'partkey:i name:s mfgr:s brand:s type:s size:i container:s retailprice:m comment:s'),
      table('partsupp', 'ps', 'partkey:i suppkey:i availqty:i supplycost:m comment:s'),
      table(
        'orders',
        'o',
        'orderkey:i custkey:i orderstatus:s totalprice:m orderdate:d orderpriority:s clerk:s shippriority:i comment:s',
      ),
      table(
        'lineitem',
        'l',
        `orderkey:i partkey:i suppkey:i linenumber:i quantity:m extendedprice:m discount:m tax:m returnflag:s
         linestatus:s shipdate:d commitdate:d receiptdate:d shipinstruct:s shipmode:s comment:s`,
      ),
    ],
    queries: tpchQueries(scale).map((sql, index) => ({ name: `Q${index + 1}`, sql })),
  };
}
