-- Skep notebook, format 1
-- title: Honey by apiary
USE `farm`;
SET hivevar:year=2024;
-- variable: ["mark","a;b"]
SET hivevar:mark=a\;b;

-- %%% text
-- # Honey
--
-- It's weighed in kg; `${year}` is the season.
-- %% query

-- %%% query
CREATE TABLE honey (apiary STRING, season INT, kg INT);
INSERT INTO honey VALUES ('hill', 2024, 30), ('hill', 2024, 12), ('river', 2024, 25), ('river', 2023, 9);

-- %%% query {"chart":{"kind":"bar","x":"apiary","y":1,"summary":"sum"}}
SELECT apiary, sum(kg) FROM honey WHERE season = ${year} GROUP BY apiary -- no semicolon
;

-- %%% query {"quotedLines":3}
-- hive> SELECT '${mark}';
-- OK
-- a;b
SELECT '${mark}'
;
