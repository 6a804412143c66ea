-- Rows of "The answer differs" in docs/cql.md that no other script shows.
CREATE TABLE t (k int, c int, s int static, v int, x text, de decimal, m map<int, int>, fm frozen<map<int, int>>, PRIMARY KEY (k, c))
INSERT INTO t (k, c, v, de, m, fm) VALUES (1, 1, 1, 2, {1: 1, 2: 2, 3: 3}, {1: 1})
INSERT INTO t (k, c, v) VALUES (2, 0, 2)
INSERT INTO t (k, c, v) VALUES (2, 2, 3)
accepted: SELECT JSON * FROM t WHERE k IN (1, 2) ORDER BY c DESC
accepted: SELECT m[1..2], m[1..3] FROM t WHERE k = 1
accepted: SELECT de + (bigint) 9007199254740993 FROM t WHERE k = 1
refused: SELECT v FROM t WHERE k IN () AND c = null
accepted: SELECT min_timeuuid(9007199254740993) FROM t WHERE k = 1
-- A condition on static columns alone.
UPDATE t SET v = 1 WHERE k = 3 AND c = 1
INSERT INTO t (k, c) VALUES (3, 2)
accepted: UPDATE t SET s = 1 WHERE k = 3 IF s = 5
-- A plain write stamped in the future.
INSERT INTO t (k, c, v) VALUES (4, 1, 1) USING TIMESTAMP 4000000000000000
UPDATE t SET v = 2 WHERE k = 4 AND c = 1 IF v = 1
accepted: SELECT v FROM t WHERE k = 4
-- A column that is dropped and added again.
INSERT INTO t (k, c, x) VALUES (5, 1, 'old') USING TIMESTAMP 4000000000000000
ALTER TABLE t DROP x
ALTER TABLE t ADD x text
accepted: SELECT x FROM t WHERE k = 5
-- A condition on one value of a map, whose keys sort otherwise than its values.
CREATE TABLE u (k int PRIMARY KEY, m map<text, int>)
INSERT INTO u (k, m) VALUES (1, {'a': -1})
accepted: UPDATE u SET m['b'] = 1 WHERE k = 1 IF m['a'] < 0
-- An element that was deleted from a static collection.
CREATE TABLE w (k int, c int, s set<int> static, PRIMARY KEY (k, c))
INSERT INTO w (k, c, s) VALUES (1, 1, {1, 2})
UPDATE w SET s -= {1} WHERE k = 1
accepted: SELECT * FROM w WHERE k = 1 AND s CONTAINS 1 ALLOW FILTERING
-- In a scan, Cassandra drops such rows only after they have used up the limit.
UPDATE w SET s -= {1}, s += {2} WHERE k = 2
UPDATE w SET s = {1} WHERE k = 3
accepted: SELECT k, s FROM w WHERE s CONTAINS 1 LIMIT 2 ALLOW FILTERING
-- A bound on a tuple column, beside one on several columns.
CREATE TABLE tb (k int, a tuple<int, int>, b int, PRIMARY KEY (k, a, b))
accepted: SELECT * FROM tb WHERE k = 1 AND (a, b) <= ((5, 5), 2) AND a >= (1, null)
SELECT * FROM tb WHERE k = 1 AND (a, b) <= ((5, 5), 2) AND (a) >= ((1, null))
-- A counter that was deleted.
CREATE TABLE n (k int PRIMARY KEY, n counter)
UPDATE n SET n += 5 WHERE k = 1
DELETE n FROM n WHERE k = 1
UPDATE n SET n += 1 WHERE k = 1
accepted: SELECT n FROM n
