import { casterFor } from '../../types/cast.ts';
import {
  arrayType,
  BIGINT,
  BOOLEAN,
  DOUBLE,
  FLOAT,
  type HiveType,
  INT,
  SMALLINT,
  STRING,
  typeName,
} from '../../types/type.ts';
import type { Value } from '../../types/value.ts';
import { type Manual, scalar } from '../define.ts';
import type { ScalarFunction } from '../definition.ts';
import { onDemand } from '../libraries.ts';
import { implicit } from '../parameters.ts';
import type { XPathResult } from './xpath-library.ts';

const library = onDemand(() => import('./xpath-library.ts'));
const SAMPLE = "'<a><b>1</b><b>2</b></a>'";

function xpathFunction(
  manual: Manual,
  returns: HiveType,
  read: (result: XPathResult) => Value,
  ofEmpty: Value,
): ScalarFunction {
  return scalar({
    ...manual,
    takes: [implicit(STRING), implicit(STRING)],
    bind() {
      const { evaluatePath } = library();
      return {
        returns,
        body: (xml: string, path: string) => (xml && path ? evaluatePath(xml, path, read) : ofEmpty),
      };
    },
  });
}

function numberFunction(name: string, returns: HiveType, result: string, aliases?: string[]): ScalarFunction {
  const cast = casterFor(DOUBLE, returns);
  const manual: Manual = {
    usage: `xpath_${name}(xml, path)`,
    aliases,
    description: `The value of an XPath expression, of type ${typeName(returns).toUpperCase()}.`,
    example: [`xpath_${name}(${SAMPLE}, 'sum(a/b)')`, result],
  };
  return xpathFunction(manual, returns, (value) => cast(value.numberValue()), null);
}

export const xpathFunctions = [
  xpathFunction(
    {
      usage: 'xpath(xml, path)',
      description: 'The texts or attributes that an XPath expression finds, as an array.',
      example: [`xpath(${SAMPLE}, 'a/b/text()')`, '["1","2"]'],
    },
    arrayType(STRING),
    (result) =>
      result
        .nodeset()
        .toArray()
        .flatMap((node) => node.nodeValue ?? []),
    [],
  ),
  xpathFunction(
    {
      usage: 'xpath_string(xml, path)',
      description: 'The text of the first node that an XPath expression finds.',
      example: [`xpath_string(${SAMPLE}, 'a/b[2]')`, '2'],
    },
    STRING,
    (result) => result.stringValue(),
    null,
  ),
  xpathFunction(
    {
      usage: 'xpath_boolean(xml, path)',
      description: 'Whether an XPath expression is true or finds a node.',
      example: [`xpath_boolean(${SAMPLE}, 'a/c')`, 'false'],
    },
    BOOLEAN,
    (result) => result.booleanValue(),
    null,
  ),
  numberFunction('short', SMALLINT, '3'),
  numberFunction('int', INT, '3'),
  numberFunction('long', BIGINT, '3'),
  numberFunction('float', FLOAT, '3.0'),
  numberFunction('double', DOUBLE, '3.0', ['xpath_number']),
];
