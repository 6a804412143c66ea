CREATE TYPE pair (a int, b text)
CREATE TABLE t (k int, c int, s int static, r text static, v int, x text, d duration, l list<int>, e set<int>, m map<text, int>, u pair, fl frozen<list<int>>, fm frozen<map<text, int>>, fu frozen<pair>, PRIMARY KEY (k, c))
UPDATE t SET v = 1 WHERE k = 1 AND c = 1 IF EXISTS
UPDATE t SET v = 1 WHERE k = 1 AND c = 1 IF v = 1
DELETE FROM t WHERE k = 1 AND c = 1 IF EXISTS
INSERT INTO t (k, c, v, x, d, l, e, m, u, fl, fm, fu) VALUES (1, 1, 5, 'a', 1h, [1, 2], {3, 4}, {'a': 1, 'b': 2}, {a: 1}, [1, 2], {'a': 1}, {b: 'b'}) IF NOT EXISTS
INSERT INTO t (k, c, v) VALUES (1, 1, 6) IF NOT EXISTS
INSERT INTO t (k, s) VALUES (1, 7) IF NOT EXISTS
INSERT INTO t (k, r) VALUES (1, 'r') IF NOT EXISTS
INSERT INTO t (k, c) VALUES (1, 1) IF NOT EXISTS
INSERT INTO t (k, c, s) VALUES (1, 1, 8) IF NOT EXISTS
INSERT INTO t JSON '{"k": 1, "c": 1}' IF NOT EXISTS
INSERT INTO t (k, c) VALUES (?, ?) IF NOT EXISTS USING TTL ? <- 1 | 2 | 5000
UPDATE t SET v = 1 WHERE k = 1 AND c = 9 IF EXISTS
UPDATE t SET v = 1, s = 1 WHERE k = 1 AND c = 9 IF EXISTS
UPDATE t SET v = 1 WHERE k = 1 AND c = 9 IF v = 1
UPDATE t SET v = 1 WHERE k = 1 AND c = 9 IF s = 1 AND v = 1
UPDATE t SET v = 1, s = 1 WHERE k = 1 AND c = 9 IF v = 1
UPDATE t SET v = 1 WHERE k = 1 AND c = 9 IF s = 1
! UPDATE t SET s = 1 WHERE k = 1 AND c = 1 IF s = 1
UPDATE t SET s = 1 WHERE k = 1 AND c = 1 IF v = 1
! UPDATE t SET s = 1 WHERE k = 1 IF v = 1
UPDATE t SET s = 1 WHERE k = 1 IF r = 'q'
UPDATE t SET r = 'r' WHERE k = 1 IF EXISTS
UPDATE t SET s = 1 WHERE k = 2 IF EXISTS
UPDATE t SET s = 1 WHERE k = 2 IF s = 1
UPDATE t SET v = 1 WHERE k = 2 AND c = 1 IF v = null
UPDATE t SET s = 1 WHERE k = 2 IF s = 1
UPDATE t SET s = 1 WHERE k = 2 IF EXISTS
INSERT INTO t (k, c) VALUES (3, 1) IF NOT EXISTS
UPDATE t SET s = 1 WHERE k = 3 IF s = 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v = 5
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v != 5
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v > 4 AND v <= 5
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v < 5
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v = 1 AND x = 'a' AND v = 2
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v IN (1, 5)
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v IN (1, null)
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v IN ()
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v IN ? <- [5]
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v IN ? <- null
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v IN (?, ?) <- unset | 5
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v = ? <- unset
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v = ? AND x = :x <- 5 | null
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v = null
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v != null
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v > null
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v = 2 + 3
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v = 'a'
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v CONTAINS 1
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v[0] = 1
refused: UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF v.a = 1
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF k = 1
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF nothing = 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF d = 60m
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF d > 1m
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l = [1, 2]
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l > [1]
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l < [1, 3] AND l != [2]
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l = []
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l != []
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l > []
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l = null
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l >= null
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l IN ([1], [1, 2], null)
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l[0] = 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l[1] > 2
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l[5] = null
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l[5] IN (1, 2)
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l[-1] = 1
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l[null] = 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l[?] = ? <- 0 | 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l CONTAINS 2
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l CONTAINS 3
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l CONTAINS null
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF l CONTAINS KEY 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF e = {4, 3}
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF e <= {3}
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF e CONTAINS 3
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF e[3] = 3
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF m = {'a': 1, 'b': 2}
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF m > {'a': 1, 'b': 1}
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF m['a'] = 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF m['z'] != 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF m['z'] < 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF m['b'] IN (1, 3)
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF m[null] = 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF m CONTAINS 2 AND m CONTAINS KEY 'a'
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF m CONTAINS KEY 'z'
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF m CONTAINS KEY ? <- 'a'
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF u = {a: 1}
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF u = {a: 1, b: null}
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF u != null
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF u > {a: 0, b: 'z'}
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF u.a = 1 AND u.b = null
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF u.a IN (2, 3)
! UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF u.z = 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF fl = [1, 2]
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF fl = []
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF fl > []
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF fl[1] = 2
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF fl CONTAINS 5
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF fm['a'] = 1
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF fm CONTAINS KEY 'a'
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF fu.b = 'b'
UPDATE t SET x = 'a' WHERE k = 1 AND c = 1 IF fu = {a: 1}
UPDATE t SET x = 'b' WHERE k = 1 AND c = 2 IF l = null AND e = {} AND m = {} AND u = null AND fl = null
UPDATE t SET x = 'b' WHERE k = 1 AND c = 2 IF l != null
UPDATE t SET x = 'b' WHERE k = 1 AND c = 2 IF l < [1]
UPDATE t SET x = 'b' WHERE k = 1 AND c = 2 IF m['a'] = null AND l[0] = null AND u.a = null AND fu.a = null
UPDATE t SET x = 'b' WHERE k = 1 AND c = 2 IF e CONTAINS 1
UPDATE t SET x = 'b' WHERE k = 1 AND c = 2 IF fl = []
UPDATE t SET x = 'b' WHERE k = 1 AND c = 2 IF v != 1 AND l != [1]
UPDATE t SET v = v + 2, x = x + 'b', l = l + [3], l[0] = 0, e = e - {3}, m['c'] = 3 WHERE k = 1 AND c = 1 IF EXISTS
UPDATE t SET l = [-2, -1] + l, v = v + 1 WHERE k = 1 AND c IN (2) IF v = null
UPDATE t SET l = l + [5, 6], l = [-3] + l WHERE k = 1 AND c = 2 IF EXISTS
UPDATE t SET l = l - [5] WHERE k = 1 AND c = 2 IF s = 7 AND v = null
! UPDATE t SET l[9] = 1 WHERE k = 1 AND c = 1 IF EXISTS
! UPDATE t SET v = v - 1 WHERE k = 1 AND c = 1 IF EXISTS
SELECT * FROM t
! UPDATE t SET v = 1 WHERE k IN (1, 2) AND c = 1 IF EXISTS
! UPDATE t SET v = 1 WHERE k = 1 AND c IN (1, 2) IF EXISTS
! UPDATE t USING TIMESTAMP 1 SET v = 1 WHERE k = 1 AND c = 1 IF EXISTS
UPDATE t USING TTL -1 SET v = 1 WHERE k = 1 AND c = 9 IF EXISTS
! UPDATE t SET v = 1 WHERE k = 1 AND c = 1 IF NOT EXISTS
! INSERT INTO t (k, c) VALUES (1, 1) IF EXISTS
! DELETE FROM t WHERE k = 1 IF EXISTS
! DELETE FROM t WHERE k = 1 IF v = 1
! DELETE FROM t WHERE k = 1 IF s = 1
DELETE FROM t WHERE k = 1 AND c = 1 IF s = 1
! DELETE FROM t WHERE k = 1 AND c > 1 IF s = 1
! DELETE FROM t WHERE k = 1 AND c > 1 IF EXISTS
! DELETE v FROM t WHERE k = 1 IF s = 7
DELETE v FROM t WHERE k = 1 AND c = 1 IF s = 1
DELETE r FROM t WHERE k = 1 IF EXISTS
DELETE s FROM t WHERE k = 3 IF EXISTS
DELETE v, l[0] FROM t WHERE k = 1 AND c = 1 IF v = 7
! DELETE FROM t WHERE k = 2 IF s = null
SELECT * FROM t
BEGIN BATCH INSERT INTO t (k, c, v) VALUES (5, 1, 1) IF NOT EXISTS; INSERT INTO t (k, c, v) VALUES (5, 2, 2); UPDATE t SET s = 1 WHERE k = 5 IF s = null; APPLY BATCH
BEGIN BATCH UPDATE t SET v = 3 WHERE k = 5 AND c = 2 IF v = 0; UPDATE t SET v = 3 WHERE k = 5 AND c = 1 IF x = null; UPDATE t SET v = 3 WHERE k = 5 AND c = 3 IF v = null; APPLY BATCH
BEGIN BATCH UPDATE t SET s = 2 WHERE k = 5 IF s = 0; UPDATE t SET v = 3 WHERE k = 5 AND c = 2; APPLY BATCH
BEGIN BATCH UPDATE t SET s = 2 WHERE k = 5 IF s = 0; UPDATE t SET v = 3 WHERE k = 5 AND c = 2 IF v = 2; APPLY BATCH
BEGIN BATCH INSERT INTO t (k, c) VALUES (5, 1) IF NOT EXISTS; UPDATE t SET v = 3 WHERE k = 5 AND c = 2 IF v = 2; APPLY BATCH
BEGIN BATCH INSERT INTO t (k, c) VALUES (5, 1) IF NOT EXISTS; UPDATE t SET s = 3 WHERE k = 5; APPLY BATCH
BEGIN BATCH UPDATE t SET v = 3 WHERE k = 6 AND c = 2 IF v = 2; APPLY BATCH
BEGIN BATCH UPDATE t SET s = 2 WHERE k = 5 IF s = 1; DELETE FROM t WHERE k = 5; INSERT INTO t (k, c, v) VALUES (5, 3, 3); INSERT INTO t (k, c, v) VALUES (5, 4, 4); APPLY BATCH
SELECT * FROM t WHERE k = 5
BEGIN UNLOGGED BATCH UPDATE t SET s = ? WHERE k = ? IF s = ?; DELETE FROM t WHERE k = 5 AND c >= 4; INSERT INTO t (k, c) VALUES (5, 5); DELETE FROM t WHERE k = 5 AND c = 6; INSERT INTO t (k, c) VALUES (5, 6); APPLY BATCH <- 3 | 5 | 2
SELECT * FROM t WHERE k = 5
! BEGIN BATCH INSERT INTO t (k, c) VALUES (5, 1) IF NOT EXISTS; UPDATE t SET v = 1 WHERE k = 5 AND c = 1 IF v = 1; APPLY BATCH
! BEGIN BATCH INSERT INTO t (k, c) VALUES (5, 1) IF NOT EXISTS; DELETE FROM t WHERE k = 5 AND c = 1 IF EXISTS; APPLY BATCH
! BEGIN BATCH INSERT INTO t (k, c) VALUES (5, 1) IF NOT EXISTS; INSERT INTO t (k, c) VALUES (6, 1); APPLY BATCH
! BEGIN BATCH INSERT INTO t (k, c) VALUES (5, 1) IF NOT EXISTS; DELETE FROM t WHERE k = 5 AND c IN (2, 3); APPLY BATCH
! BEGIN BATCH USING TIMESTAMP 1 INSERT INTO t (k, c) VALUES (5, 1) IF NOT EXISTS; APPLY BATCH
CREATE TABLE plain (k int PRIMARY KEY, v int)
! BEGIN BATCH INSERT INTO t (k, c) VALUES (5, 1) IF NOT EXISTS; INSERT INTO plain (k) VALUES (5); APPLY BATCH
INSERT INTO plain (k, v) VALUES (1, 1) IF NOT EXISTS
INSERT INTO plain (k, v) VALUES (1, 2) IF NOT EXISTS
DELETE FROM plain WHERE k = 1 IF v = 2
DELETE FROM plain WHERE k = 1 IF EXISTS
DELETE FROM plain WHERE k = 1 IF EXISTS
SELECT * FROM plain
accepted: UPDATE t SET l[0] = 1 WHERE k = 1 AND c = 2 IF s = 7
! BEGIN BATCH UPDATE t SET v = 1 WHERE k = 9 AND c = 1 IF EXISTS; DELETE FROM t WHERE k = 9 AND c = null; APPLY BATCH
