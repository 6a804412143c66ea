-- Hints against frozen columns, the names of calls, and the years of timestamps.
CREATE TYPE q (a int, b text)
CREATE TABLE h (k int PRIMARY KEY, u q, fu frozen<q>, l list<int>, st set<int>, fs frozen<set<int>>, m map<int,int>, ll list<frozen<list<int>>>, ts timestamp, d double, tu tuple<int,int>)
INSERT INTO h (k,u,m) VALUES (1,{a:1,b:'x'},{1:1})
SELECT u.a, u.b, writetime(u) FROM h
SELECT int_as_blob(u.a), u.b, writetime(u) FROM h
! UPDATE h SET u = (frozen<q>) {a: 1} WHERE k = 1
! UPDATE h SET fu = (q) {a: 1} WHERE k = 1
! UPDATE h SET l = l + (frozen<list<int>>) [1] WHERE k = 1
accepted: UPDATE h SET ll = [(list<int>) [1]] WHERE k = 1
UPDATE h SET ll = [(frozen<list<int>>) [1]] WHERE k = 1
! UPDATE h SET st = map_keys((map<int,int>) {1:2}) WHERE k = 1
UPDATE h SET fs = map_keys((map<int,int>) {1:2}) WHERE k = 1
UPDATE h SET fs = map_keys({1:2}) WHERE k = 1
! UPDATE h SET l = map_values({1:2}) WHERE k = 1
UPDATE h SET l = mask_default((list<int>) [1]) WHERE k = 1
! UPDATE h SET l = mask_default([1]) WHERE k = 1
! UPDATE h SET fu = ({a: 1}) WHERE k = 1
refused: UPDATE h SET fu = (1) WHERE k = 1
SELECT (q) (1, 'a') FROM h
SELECT m[abs(1)], m[system.abs(1)], m[-(1)], m[cast(1.5 AS int)], m[blobAsInt(0x00000001)], m[(1)] FROM h
SELECT m[(int) ?] FROM h <- 1
SELECT m[:x], m[:y..] FROM h <- 1 | 1
SELECT "count"(1) FROM h
SELECT system.count(1) FROM h
! SELECT system.ttl(m) FROM h
! SELECT "ttl"(m) FROM h
SELECT (timestamp) '+12020-01-01' FROM h
SELECT (timestamp) '-0001-01-01' FROM h
! SELECT (timestamp) '+2020-01-01' FROM h
! SELECT (timestamp) '+2020-01-01 00:00' FROM h
! SELECT (timestamp) '+12020-01-01 00:00' FROM h
SELECT (timestamp) '12020-01-01 00:00' FROM h
! SELECT (timestamp) '02020-01-01' FROM h
SELECT (timestamp) '2020-001-001 001:001:001' FROM h
SELECT (double) 1e-400, (decimal) 1e-400 FROM h
! SELECT (double) -1e400 FROM h
! SELECT (decimal) 1.00000000000000000000001e400 FROM h
SELECT k FROM h WHERE k IN (?, 1) <- 2
DELETE FROM h WHERE k IN ()
