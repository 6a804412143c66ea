-- Values, assignments, conditions, batches and JSON, in forms that are rare or wrong.
CREATE TYPE p (a int, b text, "C" frozen<set<int>>)
CREATE TABLE w (k int, c int, s int static, sl list<int> static, v int, x text, l list<int>, st set<int>, m map<int,text>, fl frozen<list<int>>, fs frozen<set<int>>, fm frozen<map<int,text>>, u p, fu frozen<p>, tu tuple<int,text>, du duration, ve vector<int,2>, ml map<text,frozen<list<int>>>, mu map<frozen<p>,frozen<tuple<int,int>>>, PRIMARY KEY (k,c))
CREATE TABLE j (k int PRIMARY KEY, ti tinyint, si smallint, bi bigint, vi varint, f float, d double, de decimal, b blob, bo boolean, a ascii, x text, ts timestamp, da date, tm time, id uuid, tid timeuuid, ip inet, du duration, "Up" int, mb map<boolean,blob>, mt map<timestamp,inet>, vt vector<text,2>)
CREATE TABLE n (k int, c int, n counter, o counter, s counter static, PRIMARY KEY (k,c))
! INSERT INTO w (k,c,v,v) VALUES (1,1,1,1)
! INSERT INTO w (k,c,k) VALUES (1,1,1)
! INSERT INTO w (k,c,v) VALUES (1,1)
! INSERT INTO w () VALUES ()
! INSERT INTO w (k) VALUES (1)
! INSERT INTO w (k,s,v) VALUES (1,1,1)
! INSERT INTO w (k,c,m[1]) VALUES (1,1,'a')
INSERT INTO w (k,c,v) VALUES (1,1,1) USING TTL 1 AND TTL 2000
INSERT INTO w (k,c,v) VALUES (1,1,1) USING TTL 630720000
! INSERT INTO w (k,c,v) VALUES (1,2,1) USING TTL 630720001
! INSERT INTO w (k,c,v) VALUES (1,2,1) USING TTL -1
INSERT INTO w (k,c,v) VALUES (1,2,1) USING TTL ? <- NULL
! INSERT INTO w (k,c,v) VALUES (1,3,1) USING TIMESTAMP ? <- NULL
! INSERT INTO w (k,c,v) VALUES (1,4,1) USING TIMESTAMP -9223372036854775808
INSERT INTO w (k,c,v) VALUES (1,5,1) USING TIMESTAMP -9223372036854775807
INSERT INTO w (k,c,v,l) VALUES (1,6,1,[1]) USING TIMESTAMP 9223372036854775807
INSERT INTO w (k,c,v,l) VALUES (1,7,1,[1]) USING TIMESTAMP -5
! INSERT INTO w (k,c,v) VALUES (1,8,1) USING TTL 10 IF NOT EXISTS
! INSERT INTO w (k,c,v) VALUES (1,8,1) IF EXISTS
! INSERT INTO w (k,c,v) VALUES (1,8,1) USING TIMESTAMP 1, TTL 2
INSERT INTO w (k,c,v) VALUES (:a,:a,:"B") USING TTL :t AND TIMESTAMP :ts <- 1 | 9 | 2 | 0 | 7
SELECT c, v, l, ttl(v), writetime(v) FROM w
! INSERT INTO w (k,c,l) VALUES (2,1,[?]) <- 1
! INSERT INTO w (k,c,st) VALUES (2,1,{?, 2}) <- 1
! INSERT INTO w (k,c,m) VALUES (2,1,{?: ?}) <- 1 | 'a'
! INSERT INTO w (k,c,fl) VALUES (2,1,[1 + ?]) <- 1
! INSERT INTO w (k,c,fl) VALUES (2,1,[(int) ?]) <- 1
INSERT INTO w (k,c,ve) VALUES (2,1,[?, 2]) <- 1
! INSERT INTO w (k,c,ve) VALUES (2,1,[?, 3]) <- NULL
! INSERT INTO w (k,c,mu) VALUES (2,1,{{a: ?}: (?, 1)}) <- 1 | 2
! INSERT INTO w (k,c,fu) VALUES (2,1,{a: ?, b: ?}) <- 1 | unset
! INSERT INTO w (k,c,tu) VALUES (2,1,(?, ?)) <- 1 | unset
! INSERT INTO w (k,c,l) VALUES (2,1,[null])
! INSERT INTO w (k,c,l) VALUES (2,1,{})
! INSERT INTO w (k,c,st) VALUES (2,1,[])
! INSERT INTO w (k,c,u) VALUES (2,1,{})
! INSERT INTO w (k,c,fu) VALUES (2,1,{})
INSERT INTO w (k,c,fu) VALUES (2,2,{a:1,a:2})
! INSERT INTO w (k,c,fu) VALUES (2,3,{'a':1})
! INSERT INTO w (k,c,fu) VALUES (2,3,{c:{1}})
INSERT INTO w (k,c,fu,u) VALUES (2,3,{a:null},{a:null})
INSERT INTO w (k,c,fm,fs,fl) VALUES (2,4,{},{},[])
INSERT INTO w (k,c,fm,m) VALUES (2,5,{1:'a',1:'a'},{1:'b',1:'b'})
INSERT INTO w (k,c,tu) VALUES (2,6,(1))
INSERT INTO w (k,c,tu) VALUES (2,7,(null,null))
! INSERT INTO w (k,c,tu) VALUES (2,8,())
! INSERT INTO w (k,c,tu) VALUES (2,8,(1,'a',2))
! INSERT INTO w (k,c,tu) VALUES (2,8,((1,'a')))
INSERT INTO w (k,c,tu) VALUES (2,9,(frozen<tuple<int,text>>) (1,'a'))
! INSERT INTO w (k,c,l) VALUES (2,10,(frozen<list<int>>) [1])
! INSERT INTO w (k,c,fl) VALUES (2,10,(list<int>) [1])
! INSERT INTO w (k,c,l) VALUES (2,11,[1] + [2])
INSERT INTO w (k,c,l) VALUES (2,11,([1]))
! INSERT INTO w (k,c,st,l) VALUES (2,12,map_keys({1:2}),map_values({1:2}))
INSERT INTO w (k,c,l) VALUES (2,13,[blob_as_int(0x)])
! INSERT INTO w (k,c,ve) VALUES (2,14,[1])
! INSERT INTO w (k,c,ve) VALUES (2,14,[])
! INSERT INTO w (k,c,ve) VALUES (2,14,[1,null])
! INSERT INTO w (k,c,ve) VALUES (2,14,[1,blob_as_int(0x)])
! INSERT INTO w (k,c,v) VALUES (2,15,token(1))
INSERT INTO w (k,c,v) VALUES (2,15,-(1))
! INSERT INTO w (k,c,v) VALUES (2,16,+1)
INSERT INTO w (k,c,v) VALUES (2,16,2147483647 + 1)
! INSERT INTO w (k,c,v) VALUES (2,17,1 -1)
! INSERT INTO w (k,c,v) VALUES (2,17,? + ?) <- 1 | 2
! INSERT INTO w (k,c,v) VALUES (2,18,(int) ? + 1) <- unset
INSERT INTO w (k,c,v) VALUES (2,18,-?) <- 1
! INSERT INTO w (k,c,x) VALUES (2,19,? + ?) <- 'a' | 'b'
INSERT INTO w (k,c,v) VALUES (2,19,abs(?)) <- -1
INSERT INTO w (k,c,v) VALUES (2,20,from_json(?)) <- NULL
INSERT INTO w (k,c,x) VALUES (2,20,to_json((int) ?)) <- 3
INSERT INTO w (k,c,x) VALUES (2,21,cast((int) 1 AS text))
INSERT INTO w (k,c,x) VALUES (2,22,cast(1 AS text))
! INSERT INTO w (k,c,x) VALUES (2,23,cast(? AS text)) <- 1
SELECT * FROM w WHERE k = 2
! UPDATE w SET v = 1, v = 2 WHERE k = 3 AND c = 1
! UPDATE w SET l = [1], l = l + [2] WHERE k = 3 AND c = 1
UPDATE w SET l = l + [1], l = l + [2], l = [0] + l WHERE k = 3 AND c = 1
UPDATE w SET l[0] = 7, l[0] = 8, l = l - [2] WHERE k = 3 AND c = 1
UPDATE w SET m[1] = 'a', m = m - {1}, m[2] = 'b', m += {3:'c'} WHERE k = 3 AND c = 1
! UPDATE w SET u.a = 1, u.a = 2 WHERE k = 3 AND c = 1
! UPDATE w SET u = {a:1}, u.b = 'x' WHERE k = 3 AND c = 1
! UPDATE w SET fu.a = 1 WHERE k = 3 AND c = 1
! UPDATE w SET u.z = 1 WHERE k = 3 AND c = 1
! UPDATE w SET u = u + {a:1} WHERE k = 3 AND c = 1
! UPDATE w SET tu[0] = 1 WHERE k = 3 AND c = 1
! UPDATE w SET ve[0] = 1 WHERE k = 3 AND c = 1
! UPDATE w SET st[0] = 1 WHERE k = 3 AND c = 1
! UPDATE w SET st = {1} + st WHERE k = 3 AND c = 1
! UPDATE w SET l = [1] - l WHERE k = 3 AND c = 1
! UPDATE w SET l = sl + [1] WHERE k = 3 AND c = 1
! UPDATE w SET l = [1] + l + [2] WHERE k = 3 AND c = 1
! UPDATE w SET l = l WHERE k = 3 AND c = 1
! UPDATE w SET l = l + 1 WHERE k = 3 AND c = 1
UPDATE w SET l = l + null, st = st - null, m = m + null WHERE k = 3 AND c = 1
! UPDATE w SET m = m - {1:'a'} WHERE k = 3 AND c = 1
UPDATE w SET m = m - {}, m = m + {}, st -= {} WHERE k = 3 AND c = 1
UPDATE w SET m = m - ?, l = ? + l, l = l - ?, l[?] = ?, m[?] = ?, u.a = ? WHERE k = 3 AND c = 1 <- {2} | [5] | unset | 0 | unset | 4 | NULL | 3
! UPDATE w SET l[99] = 1 WHERE k = 3 AND c = 1
! UPDATE w SET l[null] = 1 WHERE k = 3 AND c = 1
! UPDATE w SET l[0] = 1 WHERE k = 3 AND c = 99
UPDATE w SET l[0] = null WHERE k = 3 AND c IN (1)
! UPDATE w SET l[?] = 1 WHERE k = 3 AND c = 1 <- unset
! UPDATE w SET m[?] = 'a' WHERE k = 3 AND c = 1 <- unset
! UPDATE w SET v = v + 1 WHERE k = 3 AND c = 1
! UPDATE w SET x = x + 'a' WHERE k = 3 AND c = 1
! UPDATE w SET x += 'a' WHERE k = 3 AND c = 1
! UPDATE w SET fl = fl + [1] WHERE k = 3 AND c = 1
! UPDATE w SET c = 1 WHERE k = 3 AND c = 1
! UPDATE w SET s = 1 WHERE k = 3 AND c = 1
! UPDATE w SET s = 1, v = 1 WHERE k = 3
UPDATE w SET v = 1 WHERE k = 3 AND (c) = (2)
UPDATE w SET v = 1 WHERE k = 3 AND (c) IN ((3),(4))
! UPDATE w SET v = 1 WHERE k = 3 AND c > 1
! UPDATE w SET v = 1 WHERE token(k) = 3 AND c = 1
! UPDATE w SET v = 1 WHERE k = 3 AND c = 1 AND v = 1
! UPDATE w SET v = 1 WHERE k = 3 AND c = 1 ALLOW FILTERING
! UPDATE w SET v = 1 WHERE k IN () AND c = null
! UPDATE w SET v = 1 WHERE k = 3 AND c CONTAINS 1
UPDATE w SET v = 1 WHERE k IN ? AND c IN ? <- [3,3] | [5,5]
! DELETE l[99] FROM w WHERE k = 3 AND c = 1
! DELETE l[0] FROM w WHERE k = 3 AND c = 99
DELETE l[?] FROM w WHERE k = 3 AND c = 1 <- unset
! DELETE m[?] FROM w WHERE k = 3 AND c = 1 <- unset
! DELETE m[null] FROM w WHERE k = 3 AND c = 1
DELETE st[1], u.b, v, v FROM w WHERE k = 3 AND c = 1
! DELETE fm[1] FROM w WHERE k = 3 AND c = 1
! DELETE c FROM w WHERE k = 3 AND c = 1
! DELETE v FROM w WHERE k = 3
! DELETE v FROM w WHERE k = 3 AND c > 1
! DELETE s FROM w WHERE k = 3 AND c = 1
! DELETE s FROM w WHERE k = 3 AND c > 1
! DELETE * FROM w WHERE k = 3
! DELETE FROM w USING TTL 1 WHERE k = 3
DELETE FROM w WHERE k = 3 AND c > 5 AND c < 1
DELETE FROM w WHERE k = 3 AND (c) >= (5)
refused: DELETE FROM w WHERE k = 3 AND c < null
! DELETE FROM w WHERE c = 1
! DELETE FROM w WHERE k > 1
SELECT * FROM w WHERE k = 3
INSERT INTO w (k,c,s,v,l,st,m,fl,fs,fm,u,fu,tu,du,ve) VALUES (4,1,1,1,[1,2],{1,2},{1:'a'},[1,2],{1,2},{1:'a'},{a:1},{a:1},(1,'a'),1h,[1,2])
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF v IN ()
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF v IN ? <- NULL
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF v IN ? <- unset
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF v IN (?, ?) <- unset | 1
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF v = ? <- unset
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF v > null
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 9 IF v > null
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF v = 1 AND v = 2
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF k = 4
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF l[-1] = 1
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF l[5] = null AND fl[5] = null AND m[5] = null AND fm[5] != 'a'
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF l[null] = 1
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF st[1] = 1
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF l < [1,2,3] AND st >= {1} AND m > {} AND fl != [] AND fs <= {3}
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF l < [1,2,3] AND st >= {1} AND m > {0:'z'} AND fl != [] AND fs <= {3}
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF sl = [] AND ml = {} AND mu IN (null)
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF sl != []
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF sl < [1]
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF l IN ([], null, [1,2]) AND m IN ({1:'a'})
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF l CONTAINS null
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF l CONTAINS KEY 0
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF fm CONTAINS KEY 1 AND fm CONTAINS 'a' AND fs CONTAINS 3
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF ml['a'] CONTAINS 1
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF u."C" CONTAINS 1
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF v CONTAINS 1
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF u = {a:1,b:null} AND fu = {a:1} AND u.b = null AND fu.a IN (1,2) AND u > {a:0}
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF u IN (null, {a:2})
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF tu = (1)
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF du > 1m
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF du != 1m AND ve = [1,2] AND ve > [0,1]
UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF l[?] IN ? AND m[?] = ? AND u.a < ? AND st CONTAINS ? AND m CONTAINS KEY ? <- 0 | [1] | 1 | 'a' | 2 | 1 | 2
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF EXISTS AND v = 1
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF NOT EXISTS
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF (v = 1)
! UPDATE w SET x = 'a' WHERE k = 4 AND c = 1 IF v = v
UPDATE w SET x = 'a' WHERE k IN (4) AND c = 1 IF v = 2
UPDATE w SET x = 'a' WHERE k = 4 AND c IN (1) IF v = 2
! UPDATE w SET x = 'a' WHERE k = 4 AND c IN (1,2) IF s = 2
! UPDATE w SET x = 'a' WHERE k = 4 AND c IN () IF v = 2
UPDATE w SET s = 2 WHERE k = 4 AND c = 1 IF v = 2
! UPDATE w SET s = 2 WHERE k = 4 IF v = 2
! UPDATE w SET s = 2 WHERE k = 4 AND c = 1 IF s = 2
UPDATE w SET s = 2 WHERE k = 44 IF EXISTS
UPDATE w SET l[0] = 9 WHERE k = 4 AND c = 1 IF s = 1
UPDATE w SET l = l - [2] WHERE k = 4 AND c = 1 IF s = 1
! UPDATE w USING TIMESTAMP 1 SET s = 2 WHERE k = 4 IF s = 2
! DELETE FROM w WHERE k = 4 IF EXISTS
! DELETE FROM w WHERE k = 4 IF s = 7
! DELETE FROM w WHERE k = 4 AND c > 1 IF s = 7
! DELETE FROM w WHERE k = 4 AND c > 1 IF EXISTS
DELETE s FROM w WHERE k = 44 IF EXISTS
! DELETE s FROM w WHERE k = 4 IF v = 1
SELECT * FROM w WHERE k = 4
BEGIN BATCH APPLY BATCH
BEGIN COUNTER BATCH APPLY BATCH
! BEGIN LOGGED BATCH APPLY BATCH
! BEGIN BATCH USING TTL 1 APPLY BATCH
! BEGIN BATCH SELECT * FROM w APPLY BATCH
! BEGIN BATCH INSERT INTO w (k,c) VALUES (5,1);; APPLY BATCH
BEGIN BATCH INSERT INTO w (k,c) VALUES (5,1) IF NOT EXISTS INSERT INTO w (k,c,v) VALUES (5,1,1) IF NOT EXISTS APPLY BATCH
! BEGIN BATCH INSERT INTO w (k,c) VALUES (5,1) IF NOT EXISTS UPDATE w SET v = 1 WHERE k = 5 AND c = 1 IF v = 1 APPLY BATCH
! BEGIN BATCH INSERT INTO w (k,c) VALUES (5,1) IF NOT EXISTS DELETE FROM w WHERE k = 5 AND c = 1 IF EXISTS APPLY BATCH
! BEGIN BATCH UPDATE w SET v = 2 WHERE k = 5 AND c = 1 IF v = 1 DELETE x FROM w WHERE k = 5 AND c = 1 IF EXISTS APPLY BATCH
! BEGIN BATCH UPDATE w SET v = 2 WHERE k = 5 AND c = 1 IF v = 7 UPDATE w SET v = 2 WHERE k = 6 AND c = 1 APPLY BATCH
! BEGIN BATCH UPDATE w SET v = 2 WHERE k = 5 AND c = 1 IF v = 7 UPDATE w SET v = 2 WHERE k = 5 AND c IN (2,3) APPLY BATCH
BEGIN BATCH UPDATE w SET v = 2 WHERE k = 5 AND c = 1 IF v = 7 UPDATE w USING TIMESTAMP 5 SET v = 2 WHERE k = 5 AND c = 2 APPLY BATCH
BEGIN UNLOGGED BATCH UPDATE w SET v = 2 WHERE k = 5 AND c = 1 IF v = 7 UPDATE w SET s = 2 WHERE k = 5 IF s = 1 UPDATE w SET v = 2 WHERE k = 5 AND c = 0 IF x = null APPLY BATCH
BEGIN BATCH USING TIMESTAMP ? UPDATE w SET l += [1] WHERE k = 5 AND c = 7 UPDATE w SET l += [2] WHERE k = 5 AND c = 7 UPDATE w SET l = [0] + l WHERE k = 5 AND c = 7 UPDATE w SET l = [-1] + l WHERE k = 5 AND c = 7 APPLY BATCH <- unset
SELECT * FROM w WHERE k = 5
UPDATE n SET n = n + 1, o = o -2, s += 3 WHERE k = 1 AND c = 1
UPDATE n SET n = n + 1, n = n + 2 WHERE k = 1 AND c = 2
! UPDATE n SET n = 1 + n WHERE k = 1 AND c = 1
! UPDATE n SET n = o + 1 WHERE k = 1 AND c = 1
! UPDATE n SET n = 1 WHERE k = 1 AND c = 1
! UPDATE n SET n = null WHERE k = 1 AND c = 1
! UPDATE n SET n = n + null WHERE k = 1 AND c = 1
UPDATE n SET n = n + ? WHERE k = 1 AND c = 3 <- unset
! UPDATE n SET n = n - -9223372036854775808 WHERE k = 1 AND c = 1
UPDATE n SET n = n + 9223372036854775807 WHERE k = 1 AND c = 1
! UPDATE n SET n = n + 1.0 WHERE k = 1 AND c = 1
! UPDATE n SET n = n + (bigint) 2 WHERE k = 1 AND c = 4
UPDATE n SET n = n + (counter) 2 WHERE k = 1 AND c = 4
! UPDATE n SET n = n + 2 * 3 WHERE k = 1 AND c = 5
! UPDATE n SET n = n - 2 - 3 WHERE k = 1 AND c = 6
UPDATE n SET n = n + 0 WHERE k = 1 AND c = 8
! UPDATE n USING TTL 0 SET n = n + 1 WHERE k = 1 AND c = 1
! UPDATE n USING TIMESTAMP 1 SET n = n + 1 WHERE k = 1 AND c = 1
! UPDATE n SET n = n + 1 WHERE k = 1 AND c = 1 IF EXISTS
! DELETE FROM n WHERE k = 1 AND c = 1 IF n = 1
! DELETE FROM n USING TIMESTAMP 1 WHERE k = 9
! INSERT INTO n (k,c) VALUES (1,1)
! INSERT INTO n JSON '{"k":1,"c":1}'
SELECT * FROM n
SELECT JSON * FROM n
SELECT sum(n), avg(n), max(n), count(n), min(s) FROM n
SELECT n + 1, - n, n * o, cast(n AS int), cast(n AS text), abs(n), counter_as_blob(n), [n], ttl(n), mask_default(n) FROM n
SELECT c FROM n WHERE n > 2 ALLOW FILTERING
INSERT INTO j JSON '{"k":1,"ti":"1","si":2,"bi":"3","vi":"4","f":"5.5","d":6,"de":"7.50","b":"0xAB","bo":"True","a":"a","x":"\u00e9\n\"\u0001\ud83d\ude00/","ts":"2020-01-01 00:00Z","da":"2020-01-01","tm":"01:02:03.4","ip":"::1","du":"1y2d","\"Up\"":1,"mb":{"true":"0x"},"mt":{"2020-01-01":"1.1.1.1"},"vt":["a",""]}'
! INSERT INTO j JSON '{"k":2,"Up":1}'
INSERT INTO j JSON '{"k":2,"K":3}'
INSERT INTO j JSON '{"k":4,"k":5}'
! INSERT INTO j JSON '{k:2}'
! INSERT INTO j JSON '{"k":7,}'
! INSERT INTO j JSON 'null'
! INSERT INTO j JSON ? <- NULL
! INSERT INTO j JSON ? <- unset
INSERT INTO j JSON :j DEFAULT UNSET IF NOT EXISTS USING TTL :t <- '{"k":1}' | 5
! INSERT INTO j JSON '{}'
! INSERT INTO j JSON '{"k":null}'
! INSERT INTO j JSON '{"k":8.0}'
! INSERT INTO j JSON '{"k":8,"bi":1e3}'
! INSERT INTO j JSON '{"k":9,"vi":1.0}'
INSERT INTO j JSON '{"k":10,"vi":123456789012345678901234567890,"de":1e2,"f":1e2}'
! INSERT INTO j JSON '{"k":11,"ti":128}'
! INSERT INTO j JSON '{"k":12,"ti":1.0}'
INSERT INTO j JSON '{"k":13,"f":"NaN","d":"-Infinity"}'
! INSERT INTO j JSON '{"k":14,"d":NaN}'
! INSERT INTO j JSON '{"k":15,"x":1}'
! INSERT INTO j JSON '{"k":16,"a":"é"}'
! INSERT INTO j JSON '{"k":17,"b":"AB"}'
! INSERT INTO j JSON '{"k":18,"b":"0XAB"}'
! INSERT INTO j JSON '{"k":19,"bo":1}'
INSERT INTO j JSON '{"k":21,"bo":"","bi":"","id":"","ip":"","ts":"","de":"","f":""}'
! INSERT INTO j JSON '{"k":22,"da":1}'
! INSERT INTO j JSON '{"k":23,"tm":1}'
INSERT INTO j JSON '{"k":24,"ts":1700000000000}'
! INSERT INTO j JSON '{"k":25,"ts":1}'
! INSERT INTO j JSON '{"k":26,"id":"1-1-1-1-1"}'
! INSERT INTO j JSON '{"k":27,"tid":"00000000-0000-4000-8000-000000000000"}'
! INSERT INTO j JSON '{"k":28,"vt":["a"]}'
INSERT INTO j JSON '{"k":30,"d":"1.5d","f":" 2f "}'
INSERT INTO j JSON '{"k":31,"mb":"{\"false\":\"0x01\"}"}'
INSERT INTO j JSON '{"k":32,"de":0.1234567890123456789012345}'
INSERT INTO j JSON '{"k":33,"x":"\ud83d"}'
SELECT JSON * FROM j WHERE k = 1
SELECT k FROM j
SELECT JSON k, vi, de, f, d, bo, bi, id, ip, ts, x FROM j WHERE k IN (10,13,24,30)
! INSERT INTO w JSON '{"k":7,"s":1}'
! INSERT INTO w JSON '{"k":7,"s":1}' DEFAULT UNSET
INSERT INTO w JSON '{"k":7,"c":1,"u":{"A":1,"\"C\"":[2,1]},"fu":{},"tu":[1,null],"mu":{"{\"a\":1}":[1,2]},"ml":{"a":[]},"l":[],"fm":{}}'
! INSERT INTO w JSON '{"k":7,"c":2,"tu":[1]}'
! INSERT INTO w JSON '{"k":7,"c":2,"u":{"z":1}}'
! INSERT INTO w JSON '{"k":7,"c":2,"u":[1]}'
! INSERT INTO w JSON '{"k":7,"c":2,"m":{"1":null}}'
! INSERT INTO w JSON '{"k":7,"c":2,"m":[]}'
SELECT JSON * FROM w WHERE k = 7
SELECT (timestamp) '2020-01-01T01:02:03.4+01', (timestamp) '2020-01-01 01:02:03 UTC', (timestamp) '2020-01-01 01:02:03 PST', (timestamp) '2020-01-01+0100', (timestamp) '2020-01-01 01:02 +01:30' FROM j WHERE k = 1
! SELECT (timestamp) '2020-01-01 01:02:03UTC' FROM j WHERE k = 1
SELECT (timestamp) '2020-01-01 01:02:03 GMT+01:00' FROM j WHERE k = 1
SELECT (timestamp) '2020-01-01 01:02:03 Europe/Paris' FROM j WHERE k = 1
! SELECT (timestamp) '2020-01-01t01:02:03z' FROM j WHERE k = 1
! SELECT (timestamp) '2020-01-01 01' FROM j WHERE k = 1
! SELECT (timestamp) '2020-1-1' FROM j WHERE k = 1
! SELECT (timestamp) '2020-01-01 01:02:03+01:00:30' FROM j WHERE k = 1
! SELECT (timestamp) '2020-01-01 01:02:60' FROM j WHERE k = 1
refused: SELECT (timestamp) '2020-04-31 01:02:00' FROM j WHERE k = 1
SELECT (timestamp) '0000-01-01' FROM j WHERE k = 1
! SELECT (timestamp) '0000-01-01 00:00' FROM j WHERE k = 1
! SELECT (timestamp) '-0001-01-01 00:00' FROM j WHERE k = 1
! SELECT (timestamp) '12020-01-01' FROM j WHERE k = 1
SELECT (timestamp) '20-01-01 00:00' FROM j WHERE k = 1
SELECT (timestamp) '2020-01-01 01:02:03.' FROM j WHERE k = 1
! SELECT (timestamp) '2020-01-01 01:02.5' FROM j WHERE k = 1
SELECT (date) '-5877641-06-23', (date) '+5881580-07-11', (date) 4294967295, (date) '0' FROM j WHERE k = 1
! SELECT (date) '5881580-07-11' FROM j WHERE k = 1
! SELECT (date) '2020-1-1' FROM j WHERE k = 1
SELECT (time) '1:2:3', (time) '23:59:59.999999999', (time) 0 FROM j WHERE k = 1
! SELECT (time) '01:02' FROM j WHERE k = 1
! SELECT (time) '01:02:03.' FROM j WHERE k = 1
SELECT (inet) '::ffff:1.2.3.4', (inet) '[::1]', (inet) '01.2.3.4' FROM j WHERE k = 1
refused: SELECT (inet) '1' FROM j WHERE k = 1
SELECT (duration) 1µs, (duration) -P1Y, (duration) 1MO2D, (duration) PT1S FROM j WHERE k = 1
! SELECT (duration) 1d1y FROM j WHERE k = 1
! SELECT (duration) '1d' FROM j WHERE k = 1
! SELECT (duration) 1 FROM j WHERE k = 1
! SELECT (duration) P FROM j WHERE k = 1
! SELECT (duration) PT FROM j WHERE k = 1
! SELECT (duration) P1DT FROM j WHERE k = 1
! SELECT (duration) 9999999999d FROM j WHERE k = 1
accepted: SELECT cast((decimal) 123456789012345678901234567890.5 AS varint) FROM j WHERE k = 1
accepted: SELECT (timestamp) '1500-01-31' + 1mo FROM j WHERE k = 1
refused: INSERT INTO w (k,c,u) VALUES (2,1,{a: ?, b: ?}) <- 1 | unset
accepted: UPDATE n SET n = n + from_json('2') WHERE k = 1 AND c = 7
refused: INSERT INTO j JSON '{"k":6} x'
refused: INSERT INTO j JSON '{"k":20,"bo":"","ti":"","id":"","ip":"","ts":""}'
refused: INSERT INTO j JSON '{"k":29,"du":""}'
SELECT JSON bo FROM j WHERE k = 21
SELECT JSON bi FROM j WHERE k = 21
SELECT JSON id FROM j WHERE k = 21
SELECT JSON ip FROM j WHERE k = 21
SELECT JSON ts FROM j WHERE k = 21
SELECT JSON de FROM j WHERE k = 21
SELECT JSON f FROM j WHERE k = 21
SELECT text_as_blob(x) FROM j WHERE k = 33
accepted: SELECT de FROM j WHERE k = 32
accepted: SELECT -n, o FROM n WHERE k = 1 AND c = 2
