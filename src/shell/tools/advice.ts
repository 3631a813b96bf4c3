import type { Process } from '../system/process.ts';

const NOT_FOUND = 127;
const SERVICES = ['all', 'dfs', 'yarn']
  .flatMap((service) => [`start-${service}.sh`, `stop-${service}.sh`])
  .join(' ');

/** What a step would set up is there already, so it succeeds and its script goes on. The rest fail. */
const ENTRIES: [names: string, exitCode: number, advice: string][] = [
  [
    `${SERVICES} hadoop-daemon.sh yarn-daemon.sh mr-jobhistory-daemon.sh hiveserver2 service systemctl`,
    0,
    "Skep's HDFS and Hive are always running.",
  ],
  ['schematool', 0, "Skep's metastore is ready, and needs no database."],
  ['kinit klist kdestroy ssh-keygen', 0, 'Skep needs no login, so this step can be left out.'],
  [
    'perl ruby Rscript node',
    NOT_FOUND,
    'Skep cannot run this language. Its shell has Python, awk, sed, grep and bash scripts.',
  ],
  [
    'java javac jar mvn sbt gradle scala',
    NOT_FOUND,
    'Skep cannot run Java programs. Write the mapper and the reducer in Python, for Hadoop Streaming.',
  ],
  [
    'spark-shell spark-submit spark-sql pyspark',
    NOT_FOUND,
    'Skep has no Spark. Run the SQL with hive or beeline.',
  ],
  [
    'impala-shell presto trino',
    NOT_FOUND,
    'Skep has only Hive. Run the query with hive -e "..." or beeline.',
  ],
  [
    'hbase',
    NOT_FOUND,
    'Skep has no HBase. For rows that change, use a transactional Hive table, with UPDATE and DELETE.',
  ],
  [
    'sqoop',
    NOT_FOUND,
    'There is no database to reach. Export its table as CSV, drop that here, and use LOAD DATA LOCAL INPATH.',
  ],
  [
    'pig',
    NOT_FOUND,
    'Skep has no Pig. Write the step in HiveQL: LOAD is an external table, FILTER is WHERE, FOREACH is SELECT.',
  ],
  [
    'mysql psql',
    NOT_FOUND,
    'Skep has no such database. For the metastore, use SHOW TABLES and DESCRIBE FORMATTED; for data, drop a CSV here.',
  ],
  [
    'flume-ng oozie kafka-topics.sh zkCli.sh',
    NOT_FOUND,
    'Skep has only HDFS and Hive. Bring files in with hdfs dfs -put, and run steps from a script.',
  ],
  [
    'wget curl scp sftp rsync git ping nc',
    NOT_FOUND,
    'This terminal has no network. Download the file in your browser, and drop it here.',
  ],
  [
    'apt apt-get yum dnf brew pip pip3 conda',
    NOT_FOUND,
    'Nothing can be installed here. Hadoop and Hive are installed already; help lists the rest.',
  ],
  ['ln', 1, 'This disk has no links. Use cp, which takes no more room.'],
  ['df free', 1, 'SETTINGS shows how much room the browser has. For files, use du -h or hdfs dfs -du -h.'],
  ['ps top', 1, 'There are no other processes. For those that you started with &, use jobs.'],
  ['man', 1, 'There are no manual pages here. COMMAND --help lists its flags, and help lists the commands.'],
];

/** Programs that handouts use and Skep lacks. Each says in a line what to do instead. */
export const ADVICE = new Map(
  ENTRIES.flatMap(([names, exitCode, advice]) =>
    names.split(' ').map((name) => [name, { exitCode, advice }] as const),
  ),
);

export async function advise({ name, stdout, stderr }: Process): Promise<number> {
  const { exitCode, advice } = ADVICE.get(name)!;
  await (exitCode === 0 ? stdout.write(`${advice}\n`) : stderr.write(`${name}: ${advice}\n`));
  return exitCode;
}
