-- Relations, groups, selectors and functions, in forms that are rare or wrong.
CREATE TYPE ad (a int, b text)
CREATE TYPE nest (x frozen<ad>, l frozen<list<int>>, "Q" int)
CREATE TABLE t (k int, c int, d int, s int static, v int, x text, l list<int>, st set<text>, m map<text,int>, fl frozen<list<int>>, fs frozen<set<int>>, fm frozen<map<int,text>>, u ad, fu frozen<ad>, n nest, tu tuple<int,text,double>, du duration, ve vector<float,2>, PRIMARY KEY (k,c,d))
CREATE TABLE a (k int PRIMARY KEY, ti tinyint, si smallint, bi bigint, vi varint, f float, d double, de decimal, b blob, bo boolean, asc_ ascii, x text, ts timestamp, da date, tm time, id uuid, tid timeuuid, ip inet, du duration, tu tuple<int,text>)
CREATE TABLE cn (k int, c int, n counter, s counter static, PRIMARY KEY (k,c))
INSERT INTO t (k,c,d,s,v,x,l,st,m,fl,fs,fm,u,fu,n,tu,du,ve) VALUES (1,1,1,1,1,'a',[1,2,2],{'a','b'},{'a':1,'b':2},[1,2],{1,2},{1:'a',2:'b'},{a:1,b:'x'},{a:1},{x:{a:1},l:[1],"Q":2},(1,'a',1.5),1h,[1,2])
INSERT INTO t (k,c,d,v) VALUES (1,1,2,2)
INSERT INTO t (k,c,d,v) VALUES (1,2,1,3)
INSERT INTO t (k,c,d,v) VALUES (2,1,1,4)
INSERT INTO t (k,s) VALUES (3,3)
INSERT INTO a (k,ti,si,bi,vi,f,d,de,b,bo,asc_,x,ts,da,tm,id,tid,ip,du) VALUES (1,1,2,3,4,5.5,6.5,7.25,0x01,true,'a','b','2020-01-02 03:04:05.678+0000','2020-01-02','03:04:05',50554d6e-29bb-11e5-b345-feff819cdc9f,50554d6e-29bb-11e5-b345-feff819cdc9f,'1.2.3.4',1d)
! SELECT * FROM t WHERE k = 1 AND c = 1 AND c = 1
! SELECT v FROM t WHERE k = 1 AND c > 0 AND c > 1
SELECT v FROM t WHERE k = 1 AND (c) > (0) AND c < 2
SELECT v FROM t WHERE k = 1 AND (c,d) > (0,1) AND (c) < (2)
! SELECT v FROM t WHERE k = 1 AND (c,d) > (0,1) AND d < 2
! SELECT v FROM t WHERE k = 1 AND (c,d) > (0,1) AND d < 2 ALLOW FILTERING
! SELECT v FROM t WHERE k = 1 AND c = 1 AND (c,d) > (1,1)
SELECT v FROM t WHERE k = 1 AND c = 1 AND (d) IN ((1),(2))
! SELECT v FROM t WHERE k = 1 AND (d) > (1) ALLOW FILTERING
SELECT v FROM t WHERE k = 1 AND (d) = (1) ALLOW FILTERING
SELECT v FROM t WHERE (c,d) IN ((1,1),(2,1)) ALLOW FILTERING
! SELECT v FROM t WHERE k = 1 AND (c,d) IN ((1,1),(2))
! SELECT v FROM t WHERE k = 1 AND (c,d) > (1)
! SELECT v FROM t WHERE k = 1 AND (c,d) = (1,null)
! SELECT v FROM t WHERE k = 1 AND (c,d) > (1,null)
! SELECT v FROM t WHERE k = 1 AND (c,d) IN ((1,null))
! SELECT v FROM t WHERE k = 1 AND (c,d) != (1,1)
! SELECT v FROM t WHERE k = 1 AND (c,d) = 1
! SELECT v FROM t WHERE k = 1 AND (c) = 1
! SELECT v FROM t WHERE k = 1 AND (c) IN (1,2)
! SELECT v FROM t WHERE k = 1 AND (c,d) = ()
! SELECT v FROM t WHERE k = 1 AND () = (1)
SELECT v FROM t WHERE k = 1 AND (c,d) IN ()
SELECT v FROM t WHERE k = 1 AND (c,d) IN ? <- [(1,1),(1,2)]
! SELECT v FROM t WHERE k = 1 AND (c,d) IN ? <- [(1,NULL)]
! SELECT v FROM t WHERE k = 1 AND (c,d) IN ? <- NULL
! SELECT v FROM t WHERE k = 1 AND (c,d) IN ? <- unset
SELECT v FROM t WHERE k = 1 AND (c,d) IN (?,?) <- (1,1) | (2,1)
! SELECT v FROM t WHERE k = 1 AND (c,d) IN ((?,?),?) <- 1 | 1 | (2,1)
SELECT v FROM t WHERE k = 1 AND (c,d) > ? <- (1,1)
! SELECT v FROM t WHERE k = 1 AND (c,d) > (?,?) <- 1 | unset
SELECT v FROM t WHERE k = 1 AND (c) = (?) <- 1
SELECT v FROM t WHERE k = 1 AND (c) IN (?) <- (1)
refused: SELECT v FROM t WHERE k = 1 AND c > null
refused: SELECT v FROM t WHERE k = 1 AND c < null
refused: SELECT v FROM t WHERE k = 1 AND c >= ? <- NULL
! SELECT v FROM t WHERE k = 1 AND c IN (1, null)
refused: SELECT v FROM t WHERE v IN (1, null) ALLOW FILTERING
SELECT v FROM t WHERE v IN (1, 2) ALLOW FILTERING
! SELECT v FROM t WHERE v > null ALLOW FILTERING
! SELECT v FROM t WHERE token(k) > null
! SELECT v FROM t WHERE token(k) > token(null)
SELECT v FROM t WHERE token(k) = token(1) AND k = 1
SELECT v FROM t WHERE token(k) > token(1) AND k IN (1,2,3)
SELECT v FROM t WHERE token(k) >= token(1) AND k > 1 ALLOW FILTERING
SELECT v FROM t WHERE token(k) > 0 AND token(k) < 0
SELECT v FROM t WHERE token(k) <= -9223372036854775808
SELECT v FROM t WHERE token(k) = -9223372036854775808
! SELECT v FROM t WHERE token(k) > '0'
! SELECT v FROM t WHERE token(k) IN (1)
! SELECT v FROM t WHERE token(k,k) > 0
SELECT v FROM t WHERE token(k) > ? AND token(k) <= token(?) <- -9000000000000000000 | 3
! SELECT v FROM t WHERE token(k) != 0
! SELECT v FROM t WHERE k = 1 OR k = 2
! SELECT v FROM t WHERE (k = 1 AND c = 1)
SELECT v FROM t WHERE ((k = 1)) AND (c = 1)
SELECT v FROM t WHERE k = (1)
SELECT v FROM t WHERE k = ((1))
SELECT v FROM t WHERE k = (1 + 1) * 1
! SELECT v FROM t WHERE k = (int)(bigint)1
! SELECT v FROM t WHERE k = c
! SELECT v FROM t WHERE k = v + 1
! SELECT v FROM t WHERE 1 = k
SELECT v FROM t WHERE k = cast(1.5 AS int)
SELECT v FROM t WHERE k = cast((double) 1.5 AS int)
! SELECT v FROM t WHERE k = count(*)
! SELECT v FROM t WHERE k = max(1)
! SELECT v FROM t WHERE k = writetime(v)
! SELECT v FROM t WHERE k = [1][0]
! SELECT v FROM t WHERE u.a = 1 ALLOW FILTERING
! SELECT v FROM t WHERE u = {a:1,b:'x'} ALLOW FILTERING
! SELECT v FROM t WHERE u IN ({a:1,b:'x'}) ALLOW FILTERING
SELECT v FROM t WHERE fu = {a:1} ALLOW FILTERING
SELECT v FROM t WHERE fu = {a:1,b:null} ALLOW FILTERING
SELECT v FROM t WHERE fu > {a:0} ALLOW FILTERING
! SELECT v FROM t WHERE fm[1] = 'a' ALLOW FILTERING
! SELECT v FROM t WHERE m['a'] > 0 ALLOW FILTERING
! SELECT v FROM t WHERE m[null] = 0 ALLOW FILTERING
! SELECT v FROM t WHERE m['a'] = null ALLOW FILTERING
SELECT v FROM t WHERE m[?] = ? ALLOW FILTERING <- 'a' | 1
! SELECT v FROM t WHERE l[0] = 1 ALLOW FILTERING
SELECT v FROM t WHERE m['a'] = 1 AND m CONTAINS 2 AND m CONTAINS KEY 'b' ALLOW FILTERING
! SELECT v FROM t WHERE fl = [1,2] AND fl CONTAINS 1 ALLOW FILTERING
SELECT v FROM t WHERE fl > [1] AND fl < [2] ALLOW FILTERING
SELECT v FROM t WHERE fs IN ({2,1}, {}) ALLOW FILTERING
! SELECT v FROM t WHERE l IN ([1]) ALLOW FILTERING
SELECT v FROM t WHERE du = 60m ALLOW FILTERING
! SELECT v FROM t WHERE du > 1m ALLOW FILTERING
SELECT v FROM t WHERE du IN (1h,2h) ALLOW FILTERING
SELECT v FROM t WHERE ve = [1,2] ALLOW FILTERING
SELECT v FROM t WHERE ve > [0,2] ALLOW FILTERING
! SELECT v FROM t WHERE ve CONTAINS 1 ALLOW FILTERING
SELECT v FROM t WHERE tu = (1,'a',1.5) ALLOW FILTERING
SELECT v FROM t WHERE tu > (1) ALLOW FILTERING
! SELECT v FROM t WHERE v IS NOT NULL ALLOW FILTERING
! SELECT v FROM t WHERE x LIKE 'a%' ALLOW FILTERING
! SELECT v FROM t WHERE v != 1 ALLOW FILTERING
! SELECT v FROM t WHERE v NOT IN (1) ALLOW FILTERING
SELECT k, s FROM t WHERE s = 3 ALLOW FILTERING
! SELECT k, s FROM t WHERE k = 3 AND c = 1
! SELECT s FROM t WHERE k = 1 AND c = 1
SELECT s FROM t WHERE k = 1 ORDER BY c DESC
! SELECT k, s FROM t WHERE k = 1 AND s = 1
SELECT DISTINCT k, s FROM t WHERE s > 1 ALLOW FILTERING
! SELECT DISTINCT k FROM t WHERE c = 1 ALLOW FILTERING
SELECT DISTINCT s FROM t WHERE k = 1
! SELECT DISTINCT s FROM t
! SELECT DISTINCT * FROM t
! SELECT DISTINCT * FROM a
! SELECT DISTINCT count(*) FROM t
SELECT DISTINCT count(k) FROM t
SELECT DISTINCT token(k), writetime(s) FROM t
! SELECT DISTINCT k FROM t PER PARTITION LIMIT 1
SELECT DISTINCT k FROM t WHERE k = 1 ORDER BY c DESC
! SELECT count(*) FROM t PER PARTITION LIMIT 1
SELECT count(*) FROM t LIMIT 1
SELECT count(1), count(2), count(null), count('a') FROM t
SELECT count(1), COUNT(*), system.count(k), count(l), count(u), count(u.a) FROM t
! SELECT system.count(*) FROM t
! SELECT count() FROM t
! SELECT countRows(), count_rows() FROM t
! SELECT max(*) FROM t
! SELECT max(max(v)) FROM t
SELECT max(v) + min(v), abs(sum(v)), [max(v), min(v)], (k, max(v)) FROM t
SELECT max(l), min(st), max(m), max(fu), min(tu), max(ve), max(du) FROM t
SELECT max(writetime(v)), min(ttl(v)), avg(cast(v AS double)) FROM t
SELECT k, max(v), v FROM t WHERE k = 9
SELECT k, count(*) FROM t WHERE k IN () GROUP BY k
SELECT k, count(*) FROM t WHERE k IN ()
SELECT * FROM t GROUP BY k
! SELECT k FROM t GROUP BY k, k
! SELECT k FROM t GROUP BY c
SELECT c FROM t WHERE k = 1 GROUP BY c
SELECT d FROM t WHERE k = 1 AND c = 1 GROUP BY d
SELECT d FROM t WHERE k = 1 AND c IN (1) GROUP BY d
SELECT d FROM t WHERE c = 1 GROUP BY k, d ALLOW FILTERING
! SELECT k AS z FROM t GROUP BY z
! SELECT k FROM t GROUP BY token(k)
! SELECT k FROM t GROUP BY k, c + 1
! SELECT k FROM t GROUP BY k, abs(c)
refused: SELECT k FROM t GROUP BY 1
SELECT k, c, sum(v) FROM t WHERE k IN (1,2) GROUP BY k, c ORDER BY c DESC
SELECT k, c, sum(v) FROM t GROUP BY k, c PER PARTITION LIMIT 1 LIMIT 2
! SELECT v FROM t WHERE k = 1 ORDER BY d
SELECT v FROM t WHERE k = 1 AND c = 1 ORDER BY d DESC
SELECT v FROM t WHERE k = 1 ORDER BY c, c
SELECT v FROM t WHERE k = 1 ORDER BY c ASC, c DESC
! SELECT v FROM t WHERE k = 1 ORDER BY d, c
! SELECT v FROM t WHERE k = 1 AND c = 1 ORDER BY c ASC, d DESC
SELECT v AS c FROM t WHERE k = 1 ORDER BY c DESC
! SELECT v FROM t WHERE k = 1 ORDER BY k
! SELECT v FROM t WHERE token(k) = 1 ORDER BY c
SELECT v FROM t WHERE k IN (1) ORDER BY c DESC
! SELECT v FROM t LIMIT ? <- NULL
SELECT v FROM t PER PARTITION LIMIT ? LIMIT ? <- unset | unset
! SELECT v FROM t LIMIT 2147483648
! SELECT v FROM t LIMIT 1.0
! SELECT v FROM t LIMIT null
! SELECT 1 FROM t
SELECT (int) 1, (text) 'a', (bigint) null, (list<int>) [], (frozen<ad>) {a: 1}, (ad) {a: v} FROM t
! SELECT null FROM t
! SELECT ? FROM t <- 1
! SELECT (int) ?, v + ?, (tuple<int,int>) (?, v) FROM t <- 1 | 2 | 3
! SELECT [] FROM t
! SELECT {} FROM t
! SELECT [v, 1], {v, c}, {v: x}, (v, x), (v), ((v)), [[v]], {'a': v} FROM t
! SELECT [v, c], {v, c}, {v: c}, (v, x), (v), [[v]] FROM t WHERE k = 1
! SELECT {a: v} FROM t
refused: SELECT [v, x] FROM t
SELECT (map<text,int>) {'a': v}, (set<int>) {}, (map<int,int>) {} FROM t WHERE k = 1
! SELECT (bigint) v FROM t
SELECT (blob) v, (varint) v FROM t
SELECT (vector<float,2>) [1, 2], similarity_cosine(ve, [1, 1]), similarity_euclidean([1.0, 2.0], ve) FROM t
! SELECT similarity_cosine(ve, [0, 0]) FROM t
! SELECT similarity_cosine(ve, [1, 0, 1]) FROM t
SELECT similarity_cosine(ve, null) FROM t
SELECT n.x.a, n."Q", n.l, (n.x).b, fu.b FROM t
! SELECT l[0] FROM t
! SELECT fl[0] FROM t
SELECT st['a'], st['a'..], fs[..1], fm[1], fm[1..2][2], m['b'..'a'] FROM t
! SELECT m[..] FROM t
refused: SELECT m[null] FROM t
refused: SELECT m[null..'b'] FROM t
SELECT m[?], m[?..?] FROM t <- 'a' | unset | 'a'
! SELECT m[?] FROM t <- unset
! SELECT m[x] FROM t
SELECT m['a' + ''], m[(text) 'b'], fm[1 + 1] FROM t
SELECT writetime(m), ttl(l), maxwritetime(st), writetime(u), writetime(u.a), ttl(m['a']), writetime(fu.a), writetime(n.x.a) FROM t
! SELECT writetime(k) FROM t
! SELECT writetime(v + 1) FROM t
! SELECT writetime() FROM t
! SELECT ttl(v, v) FROM t
! SELECT system.writetime(v) FROM t
! SELECT "writetime"(v) FROM t
! SELECT "count"(*) FROM t
! SELECT "toJson"(v) AS j FROM t
SELECT "tojson"(v) AS j, "abs"(v), system.abs(v), "system".token(k), "token"(k) FROM t
! SELECT nope.abs(v) FROM t
SELECT token(v), token(1), token(k + 1) FROM t
! SELECT token(x) FROM t
! SELECT token() FROM t
! SELECT tu.a FROM t
SELECT v AS "a b", v AS "A", v AS key, v AS json FROM t
SELECT JSON v AS "a b", v AS "A", v, v, count(*), m['a'], u.a FROM t
SELECT JSON DISTINCT k, s FROM t
! SELECT DISTINCT JSON k FROM t
SELECT JSON * FROM t
SELECT JSON * FROM a
! SELECT *, k FROM t
! SELECT t.k FROM t
! SELECT from_json('1') FROM t
! SELECT (int) from_json('1') FROM t
SELECT v FROM t WHERE k = from_json('1') AND c IN (fromJson('"1"'), from_json('2'))
! SELECT v FROM t WHERE k = to_json(1)
! SELECT to_json(?) AS j FROM t <- 1
SELECT to_json(1) AS a, to_json('a') AS b, to_json(1.5) AS c, to_json([1]) AS d, to_json(true) AS e FROM a
! SELECT to_json(null) AS a FROM a
! SELECT dateOf(tid), unixTimestampOf(tid) FROM a
SELECT to_date(tid), to_date(ts), to_timestamp(da), to_unix_timestamp(da), to_unix_timestamp(tid), min_timeuuid(ts), max_timeuuid('2020-01-01'), min_timeuuid(bi) FROM a
! SELECT to_date(id) FROM a
! SELECT to_timestamp(ts) FROM a
! SELECT to_date(1), to_timestamp(1), to_unix_timestamp(1) FROM a
! SELECT to_unix_timestamp('2020-01-01') FROM a
SELECT floor(ts, 1h), floor(da, 1mo), floor(tm, 1m), floor(tid, 1d), floor(ts, 2h, '2020-01-01'), floor(da, 2d, '2019-12-30') FROM a
! SELECT floor(ts, -1h) FROM a
SELECT floor(ts, 0s), floor(da, 0d), floor(tm, 0s) FROM a
! SELECT floor(da, 1h) FROM a
! SELECT floor(ts, 1us) FROM a
! SELECT floor(tm, 25h) FROM a
! SELECT floor(ts, 1h, '2021-01-01') FROM a
SELECT floor(ts, du) FROM a
SELECT ts + 1mo, ts - 1d2h, da + 1y, da - du, ts + du FROM a
! SELECT da + 1h FROM a
! SELECT ts + 1ns FROM a
! SELECT tm + 1h FROM a
! SELECT 1h + ts FROM a
! SELECT du + du FROM a
! SELECT -du FROM a
! SELECT ts - ts FROM a
SELECT ti + ti, ti * si, si / bi, bi % vi, vi + f, f * d, d - de, de / ti, de % f, bi + f FROM a
SELECT ti + 1, si + 1, bi + 1, f + 1, f + 1.5, ti + 1000, ti + 1.5, vi + 1.5, bi + 99999999999999999999 FROM a
SELECT 1 + 1, 1.5 + 1, 1 / 2, 2 * 3 + 4 % 3, 10000000000 + 1 FROM a
! SELECT ti / 0 FROM a
! SELECT de / 0 FROM a
! SELECT vi % 0 FROM a
! SELECT f / 0, d % 0, - -ti, -(-de), k -1, k - -1 FROM a
SELECT f / 0, d % 0, -(-de), k - -1 FROM a
SELECT x + asc_, asc_ + asc_, x + 'a', 'a' + 'b' FROM a
! SELECT x + 1 FROM a
! SELECT ti + null FROM a
SELECT round(f), round(de), abs(ti), exp(ti), log(si), log10(vi), exp(de), log(de), round(-2.5), abs(-1) FROM a
refused: SELECT log(de - de) FROM a
! SELECT cast(ts AS text), cast(da AS text), cast(tm AS text), cast(ip AS ascii), cast(bo AS text), cast(tid AS date), cast(da AS timestamp), cast(f AS decimal), cast(de AS tinyint), cast(asc_ AS text), cast(d AS varchar) FROM a
! SELECT cast(x AS ascii) FROM a
! SELECT cast(x AS int) FROM a
! SELECT cast(b AS text) FROM a
! SELECT cast(du AS text) FROM a
! SELECT cast(tid AS uuid) FROM a
! SELECT cast(k AS counter) FROM a
! SELECT cast(k AS list<int>) FROM a
! SELECT cast(k AS nope) FROM a
! SELECT cast(k AS "int") FROM a
! SELECT cast_as_text(k), castAsDouble(k) FROM a
! SELECT blob_as_int(b) FROM a
! SELECT blob_as_varchar(b), varchar_as_blob(x), blobAsBoolean(b), duration_as_blob(du), counter_as_blob(bi), blob_as_tinyint(b) FROM a
! SELECT blob_as_blob(b) FROM a
! SELECT bigint_as_blob(k) FROM a
SELECT text_as_blob(asc_), varint_as_blob(k), uuid_as_blob(tid), bigint_as_blob(ts) FROM a
SELECT mask_inner(x, 0, 0, '#'), mask_outer(x, null, 1), mask_replace(k, 5), mask_default(ts), mask_default(du), mask_default(tu), mask_null(ip), mask_hash(x, 'MD5') FROM a
! SELECT mask_hash(x, 'nope') FROM a
! SELECT mask_inner(x, 0, 0, '##') FROM a
! SELECT mask_inner(k, 0, 0) FROM a
! SELECT collection_count([1,2]), collection_max({1,2}), collection_avg([1.5]), map_keys({1:2}), collection_sum(l), collection_min(st) FROM t
! SELECT collection_count(null) FROM t
! SELECT collection_count(?) FROM t <- [1]
! SELECT collection_min(m) FROM t
! SELECT collection_count(ve) FROM t
refused: INSERT INTO a (k, ts) VALUES (2, '2023-02-30')
! INSERT INTO a (k, da) VALUES (2, '2023-02-30')
refused: INSERT INTO a (k, ip) VALUES (2, '127.1')
refused: INSERT INTO a (k, ti) VALUES (2, 0x01)
refused: INSERT INTO a (k, tu) VALUES (2, '1:a')
! INSERT INTO a (k, de) VALUES (2, 1E+400)
! INSERT INTO a (k, d) VALUES (2, 1E+400)
INSERT INTO a (k, f) VALUES (2, 1E+100)
refused: INSERT INTO t (k,c,d,fu) VALUES (9,9,9,(1,'a'))
refused: INSERT INTO t (k,c,d,u) VALUES (9,9,9,(1,'a'))
