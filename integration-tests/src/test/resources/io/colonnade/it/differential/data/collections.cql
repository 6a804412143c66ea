CREATE TYPE pair (a int, b text, c frozen<set<int>>)
CREATE TABLE t (k int, c int, l list<int>, s set<text>, m map<int, text>, u pair, fl frozen<list<int>>, fs frozen<set<int>>, fm frozen<map<text, int>>, fu frozen<pair>, sl list<text> static, v int, PRIMARY KEY (k, c))
INSERT INTO t (k, c, l, s, m, u, fl, fs, fm, fu, sl) VALUES (1, 1, [3, 1, 3], {'b', 'a'}, {2: 'two', 1: 'one', -1: ''}, {a: 1, c: {2, 1}}, [2, 1], {5, 4}, {'x': 1, 'y': 2}, {b: 'b'}, ['s']) USING TTL 1000
INSERT INTO t (k, c, l, s, m, fl, fs, fm) VALUES (1, 2, [], {}, {}, [], {}, {})
INSERT INTO t (k, c, l, s, m, u) VALUES (?, ?, ?, ?, ?, ?) <- 2 | 1 | [1, 2] | {'z', 'y'} | {9: 'n', 3: 't'} | {a: 5, b: 'e'}
UPDATE t SET l = l + [4, 5], s = s + {'c'}, m = m + {3: 'three'}, u.b = 'bee', sl = ['r'] + sl WHERE k = 1 AND c = 1
UPDATE t SET l = [-2, -1] + l, s += {'d'}, m[4] = 'four' WHERE k = 1 AND c = 1
UPDATE t SET l = [-3] + l WHERE k = 1 AND c = 1
SELECT * FROM t
SELECT JSON * FROM t
SELECT m[1], m[7], m[..1], m[3..], m[7..8], m[3..1], s['a'], s['q'], s['b'..'c'], fs[4], fs[9..], fm['x'], fm['y'..] FROM t
SELECT m[1..3], m[1..3][2] FROM t
SELECT m[?], m[?..?], s[:e] FROM t WHERE k = ? <- 1 | unset | 2 | 'a' | 1
SELECT m[1 + 1] AS two, u.a, u.b, u.c, u.c[1], fu.b, (u).a, ((pair) {a: v, b: 'x'}).b, (pair) {b: u.b} FROM t
SELECT writetime(l), writetime(s), writetime(m), writetime(u), writetime(fl), writetime(fu), maxwritetime(l), maxwritetime(u), maxwritetime(fl), maxwritetime(v) FROM t
SELECT ttl(l), ttl(m), ttl(u), ttl(fs), ttl(sl) FROM t
SELECT writetime(m[1]), writetime(m[3]), writetime(m[7]), writetime(m[2..3]), maxwritetime(m[2..3]), ttl(s['a']), ttl(s['c']), writetime(u.a), writetime(u.b), writetime(fu.b), writetime(fu.a), writetime(fm['x']), writetime(fm['q']), writetime(u.c[1]) FROM t
accepted: SELECT JSON ttl(m) FROM t
SELECT map_keys(m), map_values(m), map_keys(fm), collection_count(l), collection_count(m), collection_count(fl), collection_min(l), collection_max(s), collection_sum(l), collection_avg(l), collection_sum(fl), collection_max(fs), collection_max(writetime(l)), collection_sum(map_keys(m)) FROM t
SELECT collection_count([1, 2]), collection_sum({1.5, 2.5}), collection_max([1, 123456789012345678901234]) FROM t WHERE k = 2
! SELECT collection_max([1, 3000000000]) FROM t WHERE k = 2
! SELECT map_keys({1: 'a'}) FROM t
! SELECT collection_count([]) FROM t
! SELECT collection_count(null) FROM t
SELECT collection_min(ttl(m)), collection_count(ttl(m)), max(l), sum(collection_count(s)), max(m[1]), min(u.b) FROM t
SELECT toJson([1, 2]) AS a, toJson((1, 'a')) AS c, toJson('a') AS d, toJson(1.5) AS e FROM t WHERE k = 2
! SELECT toJson(null) FROM t
accepted: SELECT toJson(0x01) AS j FROM t
! SELECT max(m)[1], max(fu).b, map_keys(m)[1..2], ({v, 1})[1], ((map<int, int>) {1: 2})[1] FROM t
SELECT max(m)[1], max(fu).b, map_keys(m)[1..2] FROM t
SELECT (map<int, int>) {1: 2}[1] FROM t
SELECT [l, l], {l}, (m, u) FROM t WHERE k = 2
SELECT (map<int, frozen<pair>>) {1: {a: k}}, (list<frozen<pair>>) [{a: ?}], (frozen<pair>) {a: 1}, (tuple<int, frozen<pair>>) (1, {b: 'b'}) FROM t WHERE k = 2 <- 4
SELECT max(l), min(s), count(m), max(fu) FROM t
! SELECT collection_sum(s) FROM t
! SELECT collection_min(m) FROM t
! SELECT map_keys(l) FROM t
! SELECT collection_count(v) FROM t
! SELECT collection_count(?) FROM t <- [1]
! SELECT l[0] FROM t
! SELECT v[0] FROM t
! SELECT m['a'] FROM t
refused: SELECT m[null] FROM t
! SELECT m[?] FROM t <- unset
! SELECT m[c] FROM t
! SELECT m[..] FROM t
! SELECT u.z FROM t
! SELECT v.a FROM t
! SELECT writetime(k) FROM t
SELECT k, c FROM t WHERE l CONTAINS 3 AND l CONTAINS 4 ALLOW FILTERING
SELECT k, c FROM t WHERE s CONTAINS 'y' ALLOW FILTERING
SELECT k, c FROM t WHERE m CONTAINS 'one' AND m CONTAINS KEY 2 AND m[3] = 'three' ALLOW FILTERING
SELECT k, c FROM t WHERE m[?] = ? AND fm CONTAINS KEY ? AND fl CONTAINS ? ALLOW FILTERING <- 1 | 'one' | 'x' | 2
SELECT k, c FROM t WHERE fl = [] ALLOW FILTERING
SELECT k, c FROM t WHERE fs > {4} AND fu = {b: 'b'} ALLOW FILTERING
SELECT k, c FROM t WHERE fs IN ({5, 4}, {}) ALLOW FILTERING
SELECT k, c FROM t WHERE sl CONTAINS 'r' ALLOW FILTERING
! SELECT k FROM t WHERE l CONTAINS 3
! SELECT k FROM t WHERE l CONTAINS null ALLOW FILTERING
! SELECT k FROM t WHERE l CONTAINS ? ALLOW FILTERING <- unset
! SELECT k FROM t WHERE l CONTAINS KEY 3 ALLOW FILTERING
! SELECT k FROM t WHERE v CONTAINS 3 ALLOW FILTERING
! SELECT k FROM t WHERE l = [1] ALLOW FILTERING
! SELECT k FROM t WHERE l[0] = 1 ALLOW FILTERING
! SELECT k FROM t WHERE m[1] > 'a' ALLOW FILTERING
! SELECT k FROM t WHERE m[null] = 'a' ALLOW FILTERING
! SELECT k FROM t WHERE fm['x'] = 1 ALLOW FILTERING
! SELECT k FROM t WHERE u = {a: 1} ALLOW FILTERING
! SELECT k FROM t WHERE fs = {1} AND fs CONTAINS 1 ALLOW FILTERING
UPDATE t SET l = l - [3, 99], s = s - {'a'}, m = m - {1, 2}, u.a = null WHERE k = 1 AND c = 1
UPDATE t SET l[0] = 10, l[1] = null, sl[1] = 't', m[3] = null WHERE k = 1 AND c = 1
DELETE l[1], s['b'], m[-1], u.c FROM t WHERE k = 1 AND c = 1
DELETE sl[0] FROM t WHERE k = 1
SELECT * FROM t WHERE k = 1
UPDATE t SET l = l + [7, 8], l = l - [8], l = [6] + l, l[0] = 0 WHERE k = 2 AND c = 1
UPDATE t SET m[1] = 'a', m[1] = 'b', s = s + {'k'}, s = s - {'k'} WHERE k = 2 AND c = 1
UPDATE t SET l = l - [1] WHERE k IN (1, 2, 3) AND c IN (1, 2)
UPDATE t SET l = l + null, s = s - null, m = m + {} WHERE k = 3 AND c = 1
UPDATE t SET l = l + ?, s = s + ?, m = m - ?, m[?] = ?, u.a = ? WHERE k = 2 AND c = 1 <- [9] | unset | {9} | 3 | unset | unset
! UPDATE t SET l = ?, l[?] = ? WHERE k = 2 AND c = 1 <- [1] | 0 | 1
UPDATE t SET l[?] = ?, u = ?, s = ? WHERE k = 2 AND c = 1 <- 0 | unset | unset | null
DELETE l[?] FROM t WHERE k = 2 AND c = 1 <- unset
SELECT * FROM t WHERE k IN (2, 3)
UPDATE t SET u = {c: {1}}, m = {5: 'five'}, l = null WHERE k = 2 AND c = 1
BEGIN BATCH UPDATE t SET l = l + [1] WHERE k = 4 AND c = 1; UPDATE t SET l = l + [2] WHERE k = 4 AND c = 1; UPDATE t SET l = [0] + l WHERE k = 4 AND c = 1; APPLY BATCH
BEGIN BATCH UPDATE t SET s = {'a'} WHERE k = 4 AND c = 1; UPDATE t SET s = {'b'} WHERE k = 4 AND c = 1; DELETE m FROM t WHERE k = 4 AND c = 1; UPDATE t SET m[1] = 'a' WHERE k = 4 AND c = 1; APPLY BATCH
SELECT * FROM t WHERE k IN (2, 4)
! UPDATE t SET l[9] = 1 WHERE k = 1 AND c = 1
! UPDATE t SET l[-1] = 1 WHERE k = 1 AND c = 1
! UPDATE t SET l[0] = 1 WHERE k = 9 AND c = 1
! UPDATE t SET l[null] = 1 WHERE k = 1 AND c = 1
! UPDATE t SET l[?] = 1 WHERE k = 1 AND c = 1 <- unset
! DELETE l[9] FROM t WHERE k = 1 AND c = 1
! UPDATE t SET m[null] = 'a' WHERE k = 1 AND c = 1
! UPDATE t SET m[?] = 'a' WHERE k = 1 AND c = 1 <- unset
! DELETE m[null] FROM t WHERE k = 1 AND c = 1
! DELETE s[null] FROM t WHERE k = 1 AND c = 1
! UPDATE t SET s['a'] = 'a' WHERE k = 1 AND c = 1
! UPDATE t SET s = {'a'} + s WHERE k = 1 AND c = 1
! UPDATE t SET s = s + ['a'] WHERE k = 1 AND c = 1
! UPDATE t SET s = s + {null} WHERE k = 1 AND c = 1
! UPDATE t SET m = m - {1: 'a'} WHERE k = 1 AND c = 1
! UPDATE t SET m = m + {1} WHERE k = 1 AND c = 1
! UPDATE t SET m = {1: null} WHERE k = 1 AND c = 1
! UPDATE t SET m = {1: 'a', 2} WHERE k = 1 AND c = 1
! UPDATE t SET l = [1] - l WHERE k = 1 AND c = 1
! UPDATE t SET l = fl + [1] WHERE k = 1 AND c = 1
! UPDATE t SET l = l + [1] + [2] WHERE k = 1 AND c = 1
! UPDATE t SET l = [1], l = l + [2] WHERE k = 1 AND c = 1
! UPDATE t SET l[0] += 1 WHERE k = 1 AND c = 1
! UPDATE t SET u.a = 1, u.a = 2 WHERE k = 1 AND c = 1
! UPDATE t SET u.z = 1 WHERE k = 1 AND c = 1
! UPDATE t SET u = u + {a: 1} WHERE k = 1 AND c = 1
! UPDATE t SET u[0] = 1 WHERE k = 1 AND c = 1
! UPDATE t SET fu.a = 1 WHERE k = 1 AND c = 1
! UPDATE t SET fl = fl + [1] WHERE k = 1 AND c = 1
! UPDATE t SET fm['x'] = 1 WHERE k = 1 AND c = 1
! DELETE fl[0] FROM t WHERE k = 1 AND c = 1
! DELETE v.a FROM t WHERE k = 1 AND c = 1
! UPDATE t SET v = v + 1 WHERE k = 1 AND c = 1
ALTER TYPE pair ADD d int
UPDATE t SET u.d = 4 WHERE k = 1 AND c = 1
SELECT u, fu, fu.d, toJson(fu) AS j FROM t
SELECT k FROM t WHERE fu = {b: 'b'} ALLOW FILTERING
CREATE TABLE keys (k frozen<set<int>>, c frozen<list<text>>, d tuple<int, text>, v int, PRIMARY KEY (k, c, d)) WITH CLUSTERING ORDER BY (c DESC, d ASC)
INSERT INTO keys (k, c, d, v) VALUES ({2, 1}, ['a'], (1, 'a'), 1)
INSERT INTO keys (k, c, d, v) VALUES (?, ['a', 'b'], (1, null), 2) <- {2, 1}
INSERT INTO keys (k, c, d, v) VALUES ({1, 2}, [], (null, 'z'), 3)
INSERT INTO keys (k, c, d, v) VALUES ({}, ['b'], (2), 4)
SELECT * FROM keys
SELECT v, k[1] FROM keys WHERE k = {1, 2} AND c >= ['a']
SELECT v FROM keys WHERE k IN ({}, {2, 1}) AND (c, d) > (['a'], (0, 'a'))
SELECT v FROM keys WHERE k CONTAINS 1 ALLOW FILTERING
accepted: SELECT v, collection_count(c) FROM keys WHERE c CONTAINS 'b' ALLOW FILTERING
! SELECT v FROM keys WHERE k = {1, 2} AND c CONTAINS 'a'
! DELETE FROM keys WHERE k = {1, 2} AND c CONTAINS 'a'
