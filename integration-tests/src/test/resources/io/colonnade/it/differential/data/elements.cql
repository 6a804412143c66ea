-- Selected elements, which replicas read without the rest of their collection.
CREATE TABLE el (k int, c int, s map<int,int> static, m map<text,int>, d set<decimal>, f map<frozen<set<int>>,text>, i set<int>, v int, PRIMARY KEY (k,c))
UPDATE el SET s = {-1:1,0:2,5:3}, m = {'':0,'a':1,'ab':2,'b':3,'c':4}, d = {1.0,2.50,-3}, f = {{}:'e',{1}:'a',{1,2}:'b'}, i = {blob_as_int(0x),-1,1} WHERE k = 1 AND c = 1
UPDATE el SET m['z'] = 1, m['a'] = 9 WHERE k = 1 AND c = 2
UPDATE el SET m['z'] = 1 WHERE k = 1 AND c = 3
UPDATE el SET s[7] = 1 WHERE k = 2
UPDATE el SET m = {'a':1,'b':2} WHERE k = 3 AND c = 1
DELETE m['a'] FROM el WHERE k = 1 AND c = 2
DELETE m['a'], m['b'] FROM el WHERE k = 3 AND c = 1
SELECT k, c, m['a'] FROM el
SELECT k, c, m[''], m['c'], m['aa'], m['zz'] FROM el
SELECT c, m['ab'..'b'], m['z'..] FROM el WHERE k = 1 ORDER BY c DESC
SELECT c, m[..'a'], s[0], s[5..] FROM el
SELECT k, s[7], s[-1] FROM el
SELECT DISTINCT k, s[0] FROM el
SELECT c, m['a'], m FROM el
SELECT c, m['a'], collection_count(m) FROM el
SELECT c, m['a'] FROM el WHERE m['c'] = 4 ALLOW FILTERING
SELECT c, m['a'] FROM el WHERE m CONTAINS KEY 'z' ALLOW FILTERING
SELECT c, writetime(m['b']), writetime(m['c'..]), m['a'] FROM el
SELECT c, writetime(m), m['a'] FROM el
SELECT count(*), count(m['z']), max(m['b']) FROM el
SELECT k, max(m['b']) FROM el GROUP BY k
SELECT d[1.00], d[2.5..], d[..-3.0] FROM el WHERE k = 1 AND c = 1
SELECT f[{2,1}], f[{}] FROM el WHERE k = 1 AND c = 1
SELECT f[?] FROM el WHERE k = 1 AND c = 1 <- {2,1}
SELECT i[..-1], i[1] FROM el WHERE k = 1 AND c = 1
SELECT m[?..?] FROM el <- unset | unset
SELECT m['a'..'c']['b'], m['c'..'a'] FROM el WHERE k = 1 AND c = 1
! SELECT m[?] FROM el WHERE k = 9 <- unset
SELECT JSON m['b'], s[..0] FROM el
-- Bound values are checked even when no row is found.
CREATE TABLE fz (k int PRIMARY KEY, f frozen<map<int, int>>, v int)
! SELECT f[?] FROM fz WHERE k = 1 <- unset
! SELECT f[?..] FROM fz WHERE k = 1 <- null
! SELECT m[?], m FROM el WHERE k = 9 <- null
! SELECT v + (int) ? FROM fz WHERE k = 1 <- unset
SELECT v + (int) ? FROM fz WHERE k = 1 <- null
SELECT (int) ? FROM fz WHERE k = 1 <- unset
INSERT INTO fz (k, f) VALUES (1, {1: 1}) USING TTL 100
SELECT f[5..6], writetime(f[5..6]), maxwritetime(f[5..6]), ttl(f[5..6]), writetime(f[0..6]), ttl(f[1..]), writetime(f[..1]) FROM fz
INSERT INTO fz (k, f) VALUES (2, {})
SELECT writetime(f), writetime(f[0..]) FROM fz
! SELECT * FROM fz WHERE (k) > 5 ALLOW FILTERING
