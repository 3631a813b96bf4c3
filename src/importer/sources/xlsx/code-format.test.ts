import { expect, test } from 'vitest';
import { codeFormatter } from './code-format.ts';

test.each([
  ['00000', '501', '00501'],
  ['00000', '1234567', '1234567'],
  ['000\\-00\\-0000', '12345678', '012-34-5678'],
  ['"ID;"0000_);[Red]\\-0', '7', 'ID;0007'],
  ['0#" "##" "##', '12345', '01 23 45'],
  ['[<=99999]00000;00000\\-0000', '501', '00501'],
  ['[<=99999]00000;00000\\-0000', '5011234', '00501-1234'],
])('%s shows %s as %s', (format, digits, shown) => {
  expect(codeFormatter(format)(digits)).toBe(shown);
});

test.each(['General', '0', '#,##0', '0.00', '00.0', '00%', '0E+00', '0 "kg"', '0;000', '@', 'mm:ss.00'])(
  '%s is no code',
  (format) => expect(codeFormatter(format)).toBeUndefined(),
);
