CREATE EXTERNAL TABLE members (member_id INT, town STRING, joined STRING, age INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '/library/members';

CREATE EXTERNAL TABLE books (book_id INT, title STRING, pages INT)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
LOCATION '/library/books';

CREATE EXTERNAL TABLE loans (loan_id INT, member_id INT, book_id INT, days_late INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '/library/loans';
