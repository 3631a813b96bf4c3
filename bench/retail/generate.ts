import { Random } from '../../src/samples/random.ts';
import { retailCsv } from '../../src/samples/retail.ts';
import { type RowSink, timestampText } from '../data-files.ts';

const YEAR_START = Date.UTC(2024, 0, 1);
const MINUTES_IN_YEAR = 366 * 24 * 60;

/** The sample shop's invoice lines, and the tables that the queries on dates and joins need beside them. */
export function generateRetail(rows: number, write: RowSink) {
  const random = new Random(7);
  const [products, shoppers] = [new Set<string>(), new Set<string>()];
  let [done, lastInvoice, soldAt] = [0, '', ''];
  for (const chunk of retailCsv(rows)) {
    for (const line of chunk.trimEnd().split('\n')) {
      const [invoice, product, , quantity, , shopper] = line.split(',') as string[];
      if (invoice !== lastInvoice) {
        const time = YEAR_START + Math.floor((done / rows) * MINUTES_IN_YEAR) * 60_000;
        [lastInvoice, soldAt] = [invoice!, timestampText(time)];
      }
      done++;
      write('sales', [line]);
      write('visits', [shopper!, quantity!, soldAt]);
      products.add(product!);
      shoppers.add(shopper!);
    }
  }
  shoppers.delete('');
  for (const product of products) write('products', [product, `category ${random.between(1, 24)}`]);
  for (const shopper of shoppers)
    write('shoppers', [shopper, random.pick(['home', 'trade', 'online', 'export'], 2)]);
}
