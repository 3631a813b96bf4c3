import { Random } from './random.ts';

const words = (list: string): string[] => list.split(', ');

const COLOURS = words(
  'RED, BLUE, GREEN, IVORY, PINK, SLATE, OCHRE, MINT, CORAL, PLUM, NAVY, COPPER, LEMON, BLACK, WHITE',
);
const STYLES = words(
  'STRIPED, SPOTTED, WOVEN, ENAMEL, FLORAL, RUSTIC, FOLDING, QUILTED, PAINTED, LINEN, HONEYCOMB, ' +
    'SEASIDE, MEADOW, ORCHARD',
);
const THINGS = words(
  'TOTE BAG, TEAPOT, CANDLE HOLDER, NOTEBOOK, WALL CLOCK, CUSHION COVER, EGG CUP, PLANT POT, DOORMAT, ' +
    'PICTURE FRAME, LUNCH BAG, STORAGE TIN, APRON, COAT HOOK, JAM JAR, TRAY, BUNTING, MUG, LAMP, SET OF COASTERS',
);
const HOME_COUNTRY = 'United Kingdom';
const OTHER_COUNTRIES = words(
  'Germany, France, Ireland, Spain, Netherlands, Belgium, Switzerland, Portugal, Australia, Norway, Italy, ' +
    'Finland, Cyprus, Sweden, Austria, Denmark, Japan, Poland, Estonia, United States, Hungary, Singapore, ' +
    'Iceland, Canada, Greece, Malta, Mexico, Latvia, South Africa, Slovenia, Lithuania, Brazil, Czechia, ' +
    'New Zealand, Chile, India, Kenya',
);
const QUANTITIES = [1, 2, 12, 6, 4, 3, 24, 10, 8, 5, 48, 25, 20, 16, 36, 72, 100, 144];

const CUSTOMERS = 4400;
const ROWS_PER_CHUNK = 10_000;

interface Product {
  readonly code: string;
  readonly description: string;
  readonly price: number;
}

interface Customer {
  /** Empty for a guest. */
  readonly id: string;
  readonly country: string;
}

const GUEST: Customer = { id: '', country: HOME_COUNTRY };

function makeProducts(random: Random): Product[] {
  return COLOURS.flatMap((colour) =>
    STYLES.flatMap((style) => THINGS.map((thing) => `${colour} ${style} ${thing}`)),
  )
    .map((description, index) => ({
      code: `${20_000 + index * 7}${random.chance(0.2) ? random.pick(['A', 'B', 'C']) : ''}`,
      description,
      price: 0.35 + 1.5 * random.fraction() + 16 * random.fraction() ** 5,
      rank: random.fraction(),
    }))
    .sort((a, b) => a.rank - b.rank);
}

function makeCustomers(random: Random): Customer[] {
  return Array.from({ length: CUSTOMERS }, (_, index) => ({
    // A prime stride scatters the ids without repeating one.
    id: String(12_000 + ((index * 2699) % 6007)),
    country: random.chance(0.88) ? HOME_COUNTRY : random.pick(OTHER_COUNTRIES, 3),
  }));
}

function* invoiceLines(random: Random): Generator<string, never> {
  const products = makeProducts(random);
  const customers = makeCustomers(random);
  for (let invoice = 100_001; ; invoice++) {
    const customer = random.chance(0.25) ? GUEST : random.pick(customers, 1.6);
    const isReturn = random.chance(0.15);
    const lineCount = isReturn ? random.between(1, 4) : 1 + Math.floor(random.fraction() ** 3 * 94);
    for (let line = 0; line < lineCount; line++) {
      const { code, description, price } = random.pick(products, 2.2);
      const quantity = random.pick(QUANTITIES, 2.8) * (isReturn ? -1 : 1);
      const charged = (quantity >= 48 ? price * 0.85 : price).toFixed(2);
      yield `${isReturn ? 'C' : ''}${invoice},${code},${description},${quantity},${charged},${customer.id},${customer.country}\n`;
    }
  }
}

/**
 * A shop's invoice lines as CSV without a header, in chunks: invoice, stock code, description, quantity,
 * unit price, customer and country. There are 4,200 products, 4,400 customers, up to 38 countries and about 21 lines
 * to an invoice. A quarter of the lines have no customer, and returns have negative quantities.
 */
export function* retailCsv(rowCount: number, seed = 3): Generator<string> {
  const lines = invoiceLines(new Random(seed));
  for (let done = 0; done < rowCount; done += ROWS_PER_CHUNK) {
    const length = Math.min(ROWS_PER_CHUNK, rowCount - done);
    yield Array.from({ length }, () => lines.next().value).join('');
  }
}
