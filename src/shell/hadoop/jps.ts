import { fail } from '../system/failure.ts';
import type { Process } from '../system/process.ts';
import { joinLines } from '../system/text.ts';

const FIRST_ID = 101;

/** The daemons of a one-node cluster, whose work Skep does. */
const CLASSES = [
  'org.apache.hadoop.hdfs.server.namenode.NameNode',
  'org.apache.hadoop.hdfs.server.datanode.DataNode',
  'org.apache.hadoop.hdfs.server.namenode.SecondaryNameNode',
  'org.apache.hadoop.yarn.server.resourcemanager.ResourceManager',
  'org.apache.hadoop.yarn.server.nodemanager.NodeManager',
  'org.apache.hadoop.util.RunJar',
  'sun.tools.jps.Jps',
];

export async function jps({ args, stdout }: Process): Promise<void> {
  const unknown = args.find((word) => word !== '-l');
  if (unknown) fail(`Skep has no jps ${unknown}`);
  const names = CLASSES.map((name) => (args.length > 0 ? name : name.split('.').at(-1)));
  await stdout.write(joinLines(names.map((name, at) => `${FIRST_ID + at} ${name}`)));
}
