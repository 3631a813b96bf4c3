-- step: A table full of NULLs
-- check: columns members
-- check: table members
-- allow: no EXTERNAL
DROP TABLE members;
CREATE EXTERNAL TABLE members (member_id INT, town STRING, joined STRING, age INT)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\073'
LOCATION '/library/members'
TBLPROPERTIES ('skip.header.line.count' = '1');

-- step: Dates that are not dates
SELECT joined_in, count(*) AS members
FROM (SELECT year(from_unixtime(unix_timestamp(joined, 'dd/MM/yyyy'))) AS joined_in FROM members) m
GROUP BY joined_in;

-- step: Nine is more than ten
-- check: rows ordered by page_count
SELECT title, CAST(pages AS INT) AS page_count FROM books ORDER BY page_count DESC LIMIT 3;

-- step: Nothing equals NULL
SELECT member_id FROM members WHERE age < 18 OR age IS NULL;

-- step: NOT IN finds nobody
SELECT member_id FROM members m
WHERE NOT EXISTS (SELECT 1 FROM loans l WHERE l.member_id = m.member_id);

-- step: The join that lost its rows
SELECT m.member_id, count(l.loan_id) AS late_loans
FROM members m LEFT JOIN loans l ON m.member_id = l.member_id AND l.days_late > 0
GROUP BY m.member_id;
