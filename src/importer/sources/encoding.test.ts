import { expect, test } from 'vitest';
import { imported } from '../testing/imported.ts';

const fileOf = (hex: string) =>
  new Uint8Array([...Buffer.from('id;text\n1;'), ...Buffer.from(hex, 'hex'), 10]);

test.each([
  ['Москва', 'cceef1eae2e0'],
  ['Jiří Němec', '4a69f8ed204eec6d6563'],
  ['Иван Казань', 'c8e2e0ed20cae0e7e0edfc'],
  ['Michał Łódź', '4d69636861b320a3f3649f'],
  ['田中 すずき', '936392862082b782b882ab'],
  ['Köln Málaga', '4b9a6c6e204d876c616761'],
  ['“Bob’s” œuvre – 5 €', '93426f62927394209c75767265209620352080'],
  ['D´Angelo', '44b4416e67656c6f'],
  ['cm³ £bn', '636db320a3626e'],
  ['Søren São Zoë', '53f872656e2053e36f205a6feb'],
  ['«oui…»', 'ab6f756985bb'],
  ['Győr Pécs Gödöllő', '4779f5722050e963732047f664f66c6cf5'],
  ['Ayşe Yılmaz Çelik', '4179fe652059fd6c6d617a20c7656c696b'],
  ['Bērziņš Rīga', '42e7727a69f2f02052ee6761'],
  ['Šiauliai Panevėžys', 'd06961756c6961692050616e6576ebfe7973'],
  ['Þórður Guðný', 'def372f07572204775f06efd'],
  ['Camões João', '43616df56573204a6fe36f'],
  ['Jõgeva Pärnu', '4af5676576612050e4726e75'],
])('a file of one row is enough for %s', async (text, hex) => {
  expect((await imported(fileOf(hex))).rows).toEqual([['1', text]]);
});

test('letters that two encodings have are shown both ways', async () => {
  expect((await imported(fileOf('4779f572'))).messages).toContain('In windows-1250, "Gyõr" would be "Győr"');
});

test.each([3, 20_000])('%i lines of UTF-8 are not garbled for the sake of one that is not', async (count) => {
  const file = Buffer.concat([
    Buffer.from(`name\n${'Zoë\n'.repeat(count)}`),
    Buffer.from('Málaga\n', 'latin1'),
  ]);
  await expect(imported(new Uint8Array(file))).rejects.toThrow('not in places such as "M\ufffdlaga"');
});
