-- role: statement => outcome. Each role's password is its name. The outcome is ok, a class of error, or the rows.
cassandra: CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1} => ok
cassandra: CREATE TABLE shop.item (k int PRIMARY KEY) => ok
cassandra: CREATE TABLE shop.secret (k int PRIMARY KEY) => ok
cassandra: CREATE ROLE ann WITH PASSWORD = 'ann' AND LOGIN = true => ok
cassandra: CREATE USER bob WITH PASSWORD 'bob' NOSUPERUSER => ok
cassandra: CREATE ROLE 'Clerk' => ok
cassandra: CREATE ROLE staff WITH ACCESS TO ALL DATACENTERS => ok
cassandra: CREATE ROLE ann => InvalidQuery
cassandra: CREATE ROLE IF NOT EXISTS ann WITH SUPERUSER = true => ok
cassandra: CREATE ROLE '' => InvalidQuery
cassandra: CREATE ROLE x WITH LOGIN = true AND LOGIN = false => Syntax
cassandra: CREATE ROLE x WITH OPTIONS = {'a': 'b'} => InvalidQuery
cassandra: CREATE ROLE x WITH HASHED PASSWORD = 'not a hash' => InvalidQuery
cassandra: ALTER ROLE missing WITH LOGIN = true => InvalidQuery
cassandra: ALTER ROLE IF EXISTS missing WITH LOGIN = true => ok
cassandra: ALTER ROLE ann => InvalidQuery
cassandra: ALTER ROLE cassandra WITH SUPERUSER = false => Unauthorized
cassandra: DROP ROLE cassandra => InvalidQuery
cassandra: DROP ROLE missing => InvalidQuery
cassandra: DROP ROLE IF EXISTS missing => ok

-- A new role can read the system tables apart from system_auth, and nothing else.
ann: SELECT key FROM system.local => 'local'
ann: SELECT table_name FROM system_schema.tables WHERE keyspace_name = 'shop' => 'item'; 'secret'
ann: SELECT * FROM system_auth.roles => Unauthorized
ann: SELECT * FROM system_auth.role_permissions WHERE role = 'ann' => Unauthorized
ann: SELECT * FROM shop.item => Unauthorized
ann: INSERT INTO shop.item (k) VALUES (1) => Unauthorized
ann: TRUNCATE shop.item => Unauthorized
ann: ALTER TABLE shop.item ADD v int => Unauthorized
ann: DROP TABLE shop.item => Unauthorized
ann: CREATE TABLE shop.own (k int PRIMARY KEY) => Unauthorized
ann: CREATE TYPE shop.own (k int) => Unauthorized
ann: ALTER KEYSPACE shop WITH durable_writes = false => Unauthorized
ann: DROP KEYSPACE shop => Unauthorized
ann: CREATE KEYSPACE own WITH replication = {'class': 'SimpleStrategy'} => Unauthorized
ann: CREATE ROLE x => Unauthorized
ann: ALTER ROLE bob WITH PASSWORD = 'mine' => Unauthorized
ann: ALTER ROLE ann WITH SUPERUSER = true => Unauthorized
ann: ALTER ROLE ann WITH LOGIN = false => Unauthorized
ann: ALTER ROLE ann WITH PASSWORD = 'ann' => ok
ann: DROP ROLE bob => Unauthorized
ann: GRANT staff TO ann => Unauthorized
ann: GRANT SELECT ON shop.item TO ann => Unauthorized
ann: LIST ROLES => 'ann' false true {} 'ALL'
ann: LIST ROLES OF bob => Unauthorized
ann: LIST ALL PERMISSIONS => Unauthorized
ann: LIST ALL PERMISSIONS OF ann => ok

-- Grants reach members, and all that is within their resource.
cassandra: GRANT staff TO 'Clerk' => ok
cassandra: GRANT 'Clerk' TO ann => ok
cassandra: GRANT 'Clerk' TO ann => InvalidQuery
cassandra: GRANT ann TO staff => InvalidQuery
cassandra: GRANT missing TO ann => InvalidQuery
cassandra: REVOKE staff FROM ann => InvalidQuery
cassandra: GRANT SELECT ON KEYSPACE shop TO staff => ok
cassandra: GRANT MODIFY, AUTHORIZE ON TABLE shop.item TO ann => ok
cassandra: GRANT CREATE ON shop.item TO ann => Syntax
cassandra: GRANT SELECT ON shop.missing TO ann => InvalidQuery
cassandra: GRANT SELECT ON shop.item TO missing => InvalidQuery
ann: INSERT INTO shop.item (k) VALUES (1) => ok
ann: SELECT * FROM shop.item => 1
ann: INSERT INTO shop.secret (k) VALUES (1) => Unauthorized
ann: BEGIN BATCH INSERT INTO shop.item (k) VALUES (2) INSERT INTO shop.secret (k) VALUES (2) APPLY BATCH => Unauthorized
ann: GRANT MODIFY ON shop.item TO bob => ok
ann: GRANT DROP ON shop.item TO bob => Unauthorized
bob: INSERT INTO shop.item (k) VALUES (3) => ok
bob: INSERT INTO shop.item (k) VALUES (1) IF NOT EXISTS => Unauthorized
ann: LIST ROLES OF ann NORECURSIVE => 'Clerk' false false {} 'ALL'; 'ann' false true {} 'ALL'
ann: LIST ALL PERMISSIONS OF ann => 'ann' 'ann' '<table shop.item>' 'MODIFY'; 'ann' 'ann' '<table shop.item>' 'AUTHORIZE'; 'staff' 'staff' '<keyspace shop>' 'SELECT'
cassandra: LIST SELECT ON shop.item OF ann => 'staff' 'staff' '<keyspace shop>' 'SELECT'
cassandra: LIST SELECT ON shop.item OF ann NORECURSIVE => ok
cassandra: SELECT role, can_login, is_superuser, member_of FROM system_auth.roles WHERE role IN ('ann', 'staff') => 'ann' true false {'Clerk'}; 'staff' false false null
cassandra: SELECT member FROM system_auth.role_members WHERE role = 'staff' => 'Clerk'
cassandra: SELECT resource, permissions FROM system_auth.role_permissions WHERE role = 'ann' => 'data/shop/item' {'AUTHORIZE','MODIFY'}
cassandra: LIST USERS => 'ann' false 'ALL'; 'bob' false 'ALL'; 'cassandra' true 'ALL'

-- Whoever creates something may do all with it.
cassandra: GRANT CREATE ON ALL TABLES IN KEYSPACE shop TO bob => ok
cassandra: GRANT CREATE ON ALL ROLES TO bob => ok
bob: CREATE TABLE shop.own (k int PRIMARY KEY) => ok
bob: SELECT * FROM shop.own => ok
bob: DROP TABLE shop.own => ok
bob: CREATE ROLE boss WITH SUPERUSER = true => Unauthorized
bob: CREATE ROLE helper => ok
bob: DROP ROLE helper => ok
cassandra: LIST ALL OF bob => 'bob' 'bob' '<all tables in shop>' 'CREATE'; 'bob' 'bob' '<table shop.item>' 'MODIFY'; 'bob' 'bob' '<all roles>' 'CREATE'

-- What is revoked or dropped is gone for clients that are already logged in.
cassandra: REVOKE ALL ON shop.item FROM bob => ok
bob: INSERT INTO shop.item (k) VALUES (3) => Unauthorized
cassandra: DROP ROLE 'Clerk' => ok
ann: SELECT * FROM shop.item => Unauthorized
