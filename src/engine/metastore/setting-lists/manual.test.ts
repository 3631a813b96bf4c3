import { expect, test } from 'vitest';
import { findSetting, SETTING_DEFINITIONS, SETTING_GROUPS } from '../setting-definitions.ts';
import { Settings } from '../settings.ts';
import { HARMLESS_KEYS, isHarmless } from './harmless.ts';

const INTRODUCTION = `# Settings

SET changes a setting for the session, and the SETTINGS tab for every session.

\`\`\`sql
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.exec.dynamic.partition.mode;
\`\`\`

\`\`\`output
set
hive.exec.dynamic.partition.mode=nonstrict
\`\`\`

RESET brings back the defaults, \`SET -v\` lists the settings, and \`SHOW CONF 'key'\` explains one. Skep follows those below, each given with its default,
and refuses a value that it cannot follow. Any other key is kept, and fills in \`\${hiveconf:key}\`. If it is a key of
Hive's or Hadoop's, a note says that it has no effect, and whether it is [known to be harmless](#harmless-settings).`;

const code = (text) => `\`${text}\``;

/** One setting to an item, since the keys are too long for a table. */
function entry({ key, aliases = [], default: value, description }) {
  const usual = value ? code(value.replace(/^org\.apache\..*\./, '')) : 'empty';
  const older = aliases.length > 0 ? ` Also called ${aliases.map(code).join(' or ')}.` : '';
  return `- ${code(key)} (${usual}): ${description.replace(/\$\{\w+\}|\\\w|\*|\b_\w+/g, code)}${older}`;
}

test('the manual lists every setting', async () => {
  const lists = Object.entries(SETTING_GROUPS).flatMap(([title, definitions]) => [
    `## ${title}`,
    ...(definitions[0].isFixed
      ? ['Another value would change the answers in a way that Skep cannot, so SET refuses it.']
      : []),
    definitions.map(entry).join('\n'),
  ]);
  const harmless = [
    '## Harmless settings',
    'These change how Hive works, but no row of an answer. Skep accepts them and ignores them. A `*` stands for any text.',
    Object.entries(HARMLESS_KEYS)
      .map(([about, keys]) => `- ${about}: ${keys.map(code).join(', ')}`)
      .join('\n'),
  ];
  await expect(`${[INTRODUCTION, ...lists, ...harmless].join('\n\n')}\n`).toMatchFileSnapshot(
    '../../../../docs/settings.md',
  );
});

test('no setting that Skep follows or refuses is called harmless', () => {
  expect(
    SETTING_DEFINITIONS.flatMap(({ key, aliases = [] }) => [key, ...aliases]).filter(isHarmless),
  ).toEqual([]);
});

test('every setting takes its own default, under each of its names', () => {
  for (const { key, aliases = [], default: value } of SETTING_DEFINITIONS) {
    for (const name of [key, ...aliases]) {
      expect(findSetting(name).key).toBe(key);
      expect(new Settings().with(name, value).get(key)).toBe(value);
    }
  }
});

test.each([
  'hive.enforce.bucketing=true',
  'hive.execution.engine=tez',
  'hive.exec.dynamic.partition.mode=nonstrict',
  'hive.mapred.supports.subdirectories=true',
  'hive.strict.checks.bucketing=false',
  'hive.strict.managed.tables=false',
  'hive.compactor.initiator.on=true',
  'hive.security.authorization.enabled=true',
  'hive.support.sql11.reserved.keywords=false',
  'hive.stats.column.autogather=false',
  'mapred.output.compression.type=BLOCK',
  'mapreduce.map.memory.mb=4096',
])('a handout may SET %s', (line) => {
  const [key, value] = line.split('=');
  expect(new Settings().with(key, value).get(key)).toBe(value);
});
