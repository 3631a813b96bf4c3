create table pets (id int, name string) row format delimited fields terminated by ',';

@file /user/maria_dev/pets.csv
1,Rex

@file file:///home/maria_dev/pets.csv
2,Tom

@file file:///home/maria_dev/fish.csv
3,Dory

@explained
load data inpath 'pets.csv' into table pets;
----
note: load-moved-file
  LOAD moved /user/maria_dev/pets.csv into /user/hive/warehouse/pets; no copy stays behind. Only LOAD DATA LOCAL copies.

@ls /user/maria_dev

@explained
load data inpath 'pets.csv' into table pets;
----
error: FAILED: SemanticException Line 1:17 Invalid path ''pets.csv'': No files matching path hdfs://localhost:8020/user/maria_dev/pets.csv
  LOAD moves a file, so it works only once. pets.csv is now at /user/hive/warehouse/pets/pets.csv, in the table default.pets.

# LOCAL copies, and a name that is taken gets a number.
@explained
load data local inpath 'fish.csv' into table pets;
load data local inpath 'pets.csv' into table pets;
----
note: load-added-copy
  The table already had another file of that name, and now has pets_copy_1.csv too. If this is a new version, the old rows are still there: LOAD ... OVERWRITE replaces all the files of a table.

@ls /user/hive/warehouse/pets
----
fish.csv
pets.csv
pets_copy_1.csv

@file /in/birds.csv
4,Tweety

@explained
load data local inpath '/in/birds.csv' into table pets;
load data inpath '/tmp/none.csv' into table pets;
load data inpath '/in/bird.csv' into table pets;
load data local inpath 'hdfs:///in/birds.csv' into table pets;
----
error: FAILED: SemanticException Line 1:23 Invalid path ''/in/birds.csv'': No files matching path file:/in/birds.csv
  LOCAL means the local disk, but /in/birds.csv is in HDFS. Leave out LOCAL.
  fix: load data INPATH '/in/birds.csv'
error: FAILED: SemanticException Line 1:17 Invalid path ''/tmp/none.csv'': No files matching path hdfs://localhost:8020/tmp/none.csv
  There is no such file in HDFS. Upload it in Files View.
error: FAILED: SemanticException Line 1:17 Invalid path ''/in/bird.csv'': No files matching path hdfs://localhost:8020/in/bird.csv
  Did you mean /in/birds.csv?
  fix: load data INPATH '/in/birds.csv'
error: FAILED: SemanticException [Error 10028]: Line 1:23 Path is not legal ''hdfs:///in/birds.csv'': Source file system should be "file" if "local" is specified
  LOCAL means the local disk. Leave it out for a file in HDFS.

@file file:///tmp/cats.csv
5,Kit

@explained
load data inpath '/tmp/cats.csv' into table pets;
----
error: FAILED: SemanticException Line 1:17 Invalid path ''/tmp/cats.csv'': No files matching path hdfs://localhost:8020/tmp/cats.csv
  Without LOCAL the path is in HDFS, but file:///tmp/cats.csv is on the local disk. Write LOAD DATA LOCAL INPATH.
  fix: load data LOCAL INPATH '/tmp/cats.csv'

# OVERWRITE sends the old files to the trash, but spares one that it is loading.
load data inpath '/user/hive/warehouse/pets/fish.csv' overwrite into table pets;
select * from pets;
----
3	Dory

@ls /user/maria_dev/.Trash/Current/user/hive/warehouse/pets
----
pets.csv
pets_copy_1.csv

create table by_kind (id int, name string) partitioned by (kind string) row format delimited fields terminated by ',';
load data local inpath '*.csv' into table by_kind;
load data local inpath '*.csv' into table by_kind partition (kind='a/b');
select * from by_kind;
----
error: FAILED: SemanticException [Error 10062]: Need to specify partition columns because the destination table is partitioned
3	Dory	a/b
2	Tom	a/b

@ls /user/hive/warehouse/by_kind
----
kind=a%2Fb/
kind=a%2Fb/fish.csv
kind=a%2Fb/pets.csv

# A refused LOAD leaves no partition behind.
load data local inpath 'none.csv' into table by_kind partition (kind='lost');
load data inpath '/user/hive/warehouse' into table by_kind partition (kind='lost');
show partitions by_kind;
----
error: FAILED: SemanticException Line 1:23 Invalid path ''none.csv'': No files matching path file:/home/maria_dev/none.csv
error: FAILED: SemanticException Line 1:17 Invalid path ''/user/hive/warehouse'': source contains directory: /user/hive/warehouse/by_kind
kind=a%2Fb

@explained
create table columnar (id int, name string) stored as orc;
load data local inpath 'pets.csv' into table columnar;
create table parquet (id int, name string) stored as parquet;
load data local inpath 'pets.csv' into table parquet;
----
error: FAILED: SemanticException Unable to load data to destination table. Error: The file that you are trying to load does not match the file format of the destination table.
  file:///home/maria_dev/pets.csv is text, and the table is stored as ORC. LOAD converts nothing: load the file into a table STORED AS TEXTFILE, then copy its rows with INSERT ... SELECT.
note: load-wrong-format
  file:///home/maria_dev/pets.csv is text, and the table is stored as Parquet. LOAD converts nothing: load the file into a table STORED AS TEXTFILE, then copy its rows with INSERT ... SELECT.

create table bucketed (id int, name string) clustered by (id) into 2 buckets row format delimited fields terminated by ',';
load data local inpath '*.csv' into table bucketed;
select count(*) from bucketed;
----
note: load-as-insert
2

@ls /user/hive/warehouse/bucketed
----
000000_0
000001_0

@explained
load data local inpath 'C:\Users\Ada\cats.csv' into table pets;
----
error: FAILED: SemanticException Line 1:23 Invalid path ''C:UsersAdacats.csv'': No files matching path file:/C:UsersAdacats.csv
  In a string a backslash starts an escape, so those of this path are lost. Write / between folders, on Windows too. Did you mean file:///tmp/cats.csv?
  fix: load data LOCAL INPATH '/tmp/cats.csv'

@explained
load data local inpath 'C:\\Users\\Ada\\cats.csv' into table pets;
----
error: FAILED: SemanticException Line 1:23 Invalid path ''C:\Users\Ada\cats.csv'': No files matching path file:/C:\Users\Ada\cats.csv
  Did you mean file:///tmp/cats.csv?
  fix: load data LOCAL INPATH '/tmp/cats.csv'

@explained
load data local inpath 'C:/Users/Ada/cats.csv' into table pets;
----
error: FAILED: SemanticException Line 1:23 Invalid path ''C:/Users/Ada/cats.csv'': No files matching path file:/C:/Users/Ada/cats.csv
  Did you mean file:///tmp/cats.csv?
  fix: load data LOCAL INPATH '/tmp/cats.csv'
