// The value lists of the TPC-H specification, clause 4.2.2 and 4.2.3, which the queries' constants rely on.
const list = (text: string) => text.split(/,\s*/);

export const REGIONS = list('AFRICA, AMERICA, ASIA, EUROPE, MIDDLE EAST');

/** Each with the key of its region. */
export const NATIONS =
  list(`ALGERIA 0, ARGENTINA 1, BRAZIL 1, CANADA 1, EGYPT 4, ETHIOPIA 0, FRANCE 3, GERMANY 3,
  INDIA 2, INDONESIA 2, IRAN 4, IRAQ 4, JAPAN 2, JORDAN 4, KENYA 0, MOROCCO 0, MOZAMBIQUE 0, PERU 1, CHINA 2,
  ROMANIA 3, SAUDI ARABIA 4, VIETNAM 2, RUSSIA 3, UNITED KINGDOM 3, UNITED STATES 1`).map(
    (entry) => [entry.slice(0, -2), entry.slice(-1)] as const,
  );

export const TYPE_WORDS = [
  list('STANDARD, SMALL, MEDIUM, LARGE, ECONOMY, PROMO'),
  list('ANODIZED, BURNISHED, PLATED, POLISHED, BRUSHED'),
  list('TIN, NICKEL, BRASS, STEEL, COPPER'),
];
export const CONTAINER_WORDS = [
  list('SM, LG, MED, JUMBO, WRAP'),
  list('CASE, BOX, BAG, JAR, PKG, PACK, CAN, DRUM'),
];
export const SEGMENTS = list('AUTOMOBILE, BUILDING, FURNITURE, MACHINERY, HOUSEHOLD');
export const PRIORITIES = list('1-URGENT, 2-HIGH, 3-MEDIUM, 4-NOT SPECIFIED, 5-LOW');
export const INSTRUCTIONS = list('DELIVER IN PERSON, COLLECT COD, NONE, TAKE BACK RETURN');
export const MODES = list('REG AIR, AIR, RAIL, SHIP, TRUCK, MAIL, FOB');

/** As many as the specification has, so that a filter on one keeps the same share of the parts. */
export const COLOURS = ['green', 'forest', ...Array.from({ length: 90 }, (_, index) => `shade${index}`)];

export const COMMENT_WORDS =
  list(`special, requests, pending, parcels, arrive, before, after, the, late, early, boxes,
  wait, beside, heavy, light, crates, move, slowly, quickly, sealed, open, invoices, follow, around, spare, pallets,
  rest, under, final, regular, bundles, travel, along, careful, bold, accounts, sleep, near, even, express`);
