import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { openShell } from '../testing/machine.ts';

const STREAMING = 'hadoop jar $HADOOP_HOME/share/hadoop/tools/lib/hadoop-streaming-*.jar';
const EXAMPLES = 'yarn jar /usr/hdp/current/hadoop-mapreduce-client/hadoop-mapreduce-examples.jar';

let run: (script: string) => Promise<string>;

beforeAll(async () => {
  ({ run } = await openShell());
  await run(`mkdir -p ~; hdfs dfs -mkdir /in
    printf 'b a\\r\\nc a\\n' | hdfs dfs -put - /in/one; printf 'a b' | hdfs dfs -put - /in/two; hdfs dfs -touchz /in/_SUCCESS
    printf '#!/bin/bash\\ntr " " "\\\\n" | sed "s/$/\\\\t1/"; echo reporter:counter:Mine,Tasks,1 >&2' > map.sh
    echo '{ n[$1] += $2 } END { for (k in n) print k "\\t" n[k] }' > sum.awk`);
});

describe('streaming', () => {
  it('maps, combines and deals the keys to reducers as Hadoop does', async () => {
    const log = await run(
      `${STREAMING} -D mapred.reduce.tasks=2 -files map.sh,sum.awk -input /in -output /out/a -mapper map.sh -combiner 'awk -f sum.awk' -reducer 'awk -f sum.awk'`,
    );
    expect(log).toMatch(
      /map tasks=2.*Tasks=2.*Map input records=3.*Combine output records=5.*Reduce input groups=3/s,
    );
    // The hash of the Text "a" is 31 + 97.
    expect(await run('hdfs dfs -ls -C /out/a; hdfs dfs -cat /out/a/part-00000; ls /tmp')).toBe(
      '/out/a/_SUCCESS\n/out/a/part-00000\n/out/a/part-00001\na\t3\nc\t1\n',
    );
  });

  it('sorts and partitions by the fields of a key', async () => {
    await run(`printf 'x.9.p\\nx.10.q\\nw.1.r\\n' | hdfs dfs -put - /keys
      mapred streaming -D stream.map.output.field.separator=. -D stream.num.map.output.key.fields=2 \\
      -D map.output.key.field.separator=. -D mapreduce.partition.keycomparator.options='-k1,1 -k2,2nr' \\
      -D mapreduce.job.output.key.comparator.class=org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator \\
      -D mapreduce.partition.keypartitioner.options=-k1,1 -numReduceTasks 2 -input /keys -output /out/b -mapper cat \\
      -partitioner org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner`);
    expect(await run('hdfs dfs -cat /out/b/part-00000')).toBe('x.10\tq\nx.9\tp\n');
  });

  it('has the aggregate reducer', async () => {
    await run(
      `printf 'LongValueSum:a\\t2\\nDoubleValueSum:b\\t2\\nLongValueSum:a\\t3\\n' | hdfs dfs -put - /typed
      ${STREAMING} -input /typed -output /out/d -mapper cat -reducer aggregate`,
    );
    expect(await run('hdfs dfs -cat /out/d/part-00000')).toBe('b\t2.0\na\t5\n');
  });

  it.each([1, 2, 3, 7])('reads each line once with %i mappers', async (maps) => {
    await run(`seq 5 25 | hdfs dfs -put -f - /seq
      ${STREAMING} -D mapreduce.job.maps=${maps} -input /seq -output /out/m${maps} -mapper cat -reducer NONE`);
    expect(await run(`hdfs dfs -cat /out/m${maps}/part* | cut -f1`)).toBe(await run('seq 5 25'));
  });

  it.each([
    ['-input /in -output /in -mapper cat', /Output directory \/in already exists/],
    ['-input /none -output /x -mapper cat', /Input path does not exist: \/none/],
    ['-input /in -output /x -mapper cat -inputformat X', /no option -inputformat/],
    [
      `-input /in -output /x -mapper cat -reducer 'bash -c "echo oops >&2; exit 4"'`,
      /failed with code 4\noops/,
    ],
  ])('fails for %s, and leaves no output', async (args, message) => {
    expect(await run(`${STREAMING} ${args}`)).toMatch(message);
    expect(await run('echo $?; hdfs dfs -test -e /x; echo $?')).toBe('1\n1\n');
  });
});

it('runs wordcount and grep', async () => {
  await run(`${EXAMPLES} wordcount /in counts; ${EXAMPLES} grep /in found '[ab]'`);
  expect(await run('hdfs dfs -cat counts/part-r-00000 found/part-r-00000')).toBe(
    'a\t3\nb\t2\nc\t1\n3\ta\n2\tb\n',
  );
});

it('reports files, blocks and settings', async () => {
  expect(await run('hdfs fsck /in -files -blocks')).toMatch(
    /\/in\/two 3 bytes, replicated: replication=1, 1 block\(s\):  OK\n0\. BP\S+ len=3 .*validated\):\t2 \(avg\. block size 6 B\)/s,
  );
  expect(await run('hdfs dfsadmin -report')).toMatch(
    /Configured Capacity: 107374182400 \(100 GB\).*Live datanodes \(1\)/s,
  );
  expect(await run('hdfs getconf -confKey fs.defaultFS; jps | grep -c Node')).toBe(
    'hdfs://localhost:8020\n4\n',
  );
});

it('changes nothing in safe mode', async () => {
  expect(await run('hdfs dfsadmin -safemode enter')).toBe('Safe mode is ON\n');
  for (const line of ['hdfs dfs -mkdir /new', 'hdfs dfs -rm /in/two', 'hive -e "create table s (n int)"'])
    expect(await run(line)).toContain('safe mode');
  expect(await run('hive -S -e "select 1"')).toBe('1\n');
  expect(await run('hdfs dfs -cat /in/two; hdfs dfsadmin -safemode leave; hdfs dfs -mkdir /new')).toBe(
    'a bSafe mode is OFF\n',
  );
});

it('truncates a file, and gives its checksum', async () => {
  // The CRC32C of 123456789 is e3069283. Its MD5, padded to 32 bytes, is digested again.
  const md5 = (bytes: Uint8Array) => createHash('md5').update(bytes).digest();
  const digest = md5(Buffer.concat([md5(Buffer.from('e3069283', 'hex'))], 32)).toString('hex');
  expect(
    await run('echo 1234567890 | hdfs dfs -put - /n; hdfs dfs -truncate -w 9 /n; hdfs dfs -checksum /n'),
  ).toBe(`Truncated /n to length: 9\n/n\tMD5-of-0MD5-of-512CRC32C\t000002000000000000000000${digest}\n`);
});

it('logs the jobs of a statement', async () => {
  await run(`hive -e "create external table words (w string) location '/in'"`);
  const grouped = 'select w, count(*) n from words group by w order by n';
  expect(await run(`hive -e "set mapreduce.job.reduces=3; ${grouped}"`)).toMatch(
    /Total jobs = 2\n.*Stage-1: number of mappers: 1; number of reducers: 3\n.*Stage-2: number of mappers: 1; number of reducers: 1\n.*HDFS Read: 12/s,
  );
  expect(await run(`hive -e "set hive.execution.engine=tez; ${grouped}"`)).toContain(
    'Map 1: 1/1\tReducer 2: 1/1\tReducer 3: 1/1',
  );
  expect(await run('hive -e "select * from words"')).not.toContain('Total jobs');
});
