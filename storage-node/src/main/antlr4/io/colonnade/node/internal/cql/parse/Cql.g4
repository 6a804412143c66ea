// The CQL that Cassandra 5 accepts.
//
// One expression rule serves values and selectors, and the planner refuses a column where only a
// value can stand. That keeps every decision within a few tokens of look-ahead, so parsing is linear.
// Names of native types and of functions are ordinary identifiers.
grammar Cql;

options { caseInsensitive = true; }

@parser::members { private int markers; }

root locals [int markerCount] : statement ';'* EOF { $markerCount = markers; } ;

statement : select | modification | batch | use | definition | leftOut ;

use : USE name ;

// Reading

select
  : SELECT JSON? DISTINCT? (star='*' | selector (',' selector)*) FROM qualifiedName where?
    (GROUP BY groups+=expression (',' groups+=expression)*)?
    (ORDER BY ordering (',' ordering)*)?
    (PER PARTITION LIMIT perPartitionLimit=integer)?
    (LIMIT limit=integer)?
    (ALLOW FILTERING)?
  ;

selector : expression (AS alias=name)? ;

ordering : name (ANN OF expression)? (ASC | DESC)? ;

where : WHERE relation (AND relation)* ;

relation
  : name ('[' element=expression ']')? comparison value=expression  # comparisonRelation
  | name IN inValues                                                # inRelation
  | name CONTAINS KEY? expression                                   # containsRelation
  | name LIKE expression                                            # likeRelation
  | name IS NOT NULL                                                # notNullRelation
  | TOKEN names comparison expression                               # tokenRelation
  | names (comparison expression | IN inValues)                     # tupleRelation
  | name '(' qualifiedName ',' expression ')'                       # indexRelation
  | '(' relation ')'                                                # nestedRelation
  ;

comparison : '=' | '<' | '<=' | '>' | '>=' | '!=' ;

inValues : marker | '(' expressions? ')' ;

// Writing

modification : insert | update | delete ;

insert
  : INSERT INTO qualifiedName
    (names VALUES '(' expressions ')' | JSON (STRING | marker) (DEFAULT (NULL | UNSET))?)
    ifNotExists? using?
  ;

update : UPDATE qualifiedName using? SET assignment (',' assignment)* where conditions? ;

delete : DELETE (target (',' target)*)? FROM qualifiedName (USING TIMESTAMP integer)? where conditions? ;

batch : BEGIN (UNLOGGED | COUNTER)? BATCH using? (modification ';'?)* APPLY BATCH ;

// In "c = c -1" the sign belongs to the number, which leaves no operator.
assignment : target op=('=' | '+=' | '-=') expression INTEGER? ;

target : column=name ('[' element=expression ']' | '.' fieldName=name)? ;

conditions : IF (EXISTS | condition (AND condition)*) ;

condition : target (comparison expression | CONTAINS KEY? expression | IN inValues) ;

using : USING usingItem (AND usingItem)* ;

usingItem : (TIMESTAMP | TTL) integer ;

integer : INTEGER | marker ;

// Expressions

expressions : expression (',' expression)* ;

expression : product (ops+=('+' | '-') product)* ;

product : factor (ops+=('*' | '/' | '%') factor)* ;

factor : minus+='-'* atom suffix* ;

suffix
  : '.' name
  | '[' (from=expression (range='..' to=expression?)? | range='..' to=expression) ']'
  ;

atom
  : constant                                                      # constantAtom
  | NULL                                                          # nullAtom
  | marker                                                        # markerAtom
  | CAST '(' expression AS name ')'                               # castAtom
  | functionName '(' (star='*' | expressions)? ')'                # callAtom
  | name                                                          # columnAtom
  | '(' type ')' atom                                             # hintAtom
  | '(' expressions ')'                                           # tupleAtom
  | '[' expressions? ']'                                          # listAtom
  | '{' (entry (',' entry)*)? '}'                                 # bracesAtom
  ;

// An element of a set, an entry of a map or a field of a user type.
entry : key=expression (':' value=expression)? ;

constant : STRING | INTEGER | FLOAT | BOOLEAN | DURATION | UUID | HEX ;

marker locals [int index] : ('?' | ':' name) { $index = markers++; } ;

functionName : (keyspace=name '.')? (function=name | TOKEN) ;

type
  : FROZEN '<' type '>'                # frozenType
  | LIST '<' type '>'                  # listType
  | SET '<' type '>'                   # setType
  | MAP '<' type ',' type '>'          # mapType
  | TUPLE '<' type (',' type)* '>'     # tupleType
  | VECTOR '<' type ',' INTEGER '>'    # vectorType
  | qualifiedName                      # namedType
  | STRING                             # customType
  ;

// Schema, roles and permissions

definition
  : CREATE keyspaceWord ifNotExists? name WITH property (AND property)*                 # createKeyspace
  | ALTER keyspaceWord ifExists? name WITH property (AND property)*                     # alterKeyspace
  | DROP keyspaceWord ifExists? name                                                    # dropKeyspace
  | CREATE TABLE ifNotExists? qualifiedName '(' tableElement (',' tableElement?)* ')'
    (WITH tableProperty (AND tableProperty)*)?                                          # createTable
  | ALTER TABLE ifExists? qualifiedName tableChange                                     # alterTable
  | DROP TABLE ifExists? qualifiedName                                                  # dropTable
  | TRUNCATE TABLE? qualifiedName                                                       # truncate
  | CREATE TYPE ifNotExists? qualifiedName '(' field (',' field?)* ')'                  # createType
  | ALTER TYPE ifExists? qualifiedName typeChange                                       # alterType
  | DROP TYPE ifExists? qualifiedName                                                   # dropType
  | (DESCRIBE | DESC) described (WITH INTERNALS)?                                       # describe
  | CREATE ROLE ifNotExists? roleName (WITH roleOption (AND roleOption)*)?              # createRole
  | ALTER ROLE ifExists? roleName (WITH roleOption (AND roleOption)*)?                  # alterRole
  | CREATE USER ifNotExists? roleName userOptions                                       # createUser
  | ALTER USER ifExists? roleName userOptions                                           # alterUser
  | DROP (ROLE | USER) ifExists? roleName                                               # dropRole
  | GRANT permissions ON resource TO roleName                                           # grantPermissions
  | REVOKE permissions ON resource FROM roleName                                        # revokePermissions
  | GRANT role=roleName TO grantee=roleName                                             # grantRole
  | REVOKE role=roleName FROM grantee=roleName                                          # revokeRole
  | LIST ROLES (OF roleName)? NORECURSIVE?                                              # listRoles
  | LIST USERS                                                                          # listUsers
  | LIST permissions (ON resource)? (OF roleName)? NORECURSIVE?                         # listPermissions
  | CALL qualifiedName '(' (argument (',' argument)*)? ')'                              # call
  ;

// CALL is the node's own, for its administrative procedures.
argument : constant | NULL | marker ;

keyspaceWord : KEYSPACE | SCHEMA ;

ifExists : IF EXISTS ;

ifNotExists : IF NOT EXISTS ;

tableElement : columnDefinition (PRIMARY KEY)? | primaryKey ;

columnDefinition : name type STATIC? columnMask? ;

columnMask : MASKED WITH (DEFAULT | functionName '(' expressions? ')') ;

primaryKey : PRIMARY KEY '(' (partitionColumn=name | partitionColumns=names) (',' clustering+=name)* ')' ;

tableProperty
  : property
  | COMPACT STORAGE
  | CLUSTERING ORDER BY '(' clusteringOrder (',' clusteringOrder)* ')'
  ;

clusteringOrder : name (ASC | DESC) ;

property : name '=' (constant | unreservedKeyword | propertyMap) ;

propertyMap : '{' (propertyEntry (',' propertyEntry)*)? '}' ;

propertyEntry : key=constant ':' value=constant ;

tableChange
  : ADD ifNotExists? (columnDefinition | '(' columnDefinition (',' columnDefinition)* ')')  # addColumns
  | DROP COMPACT STORAGE                                                                    # dropCompactStorage
  | DROP ifExists? (name | names) (USING TIMESTAMP INTEGER)?                                # dropColumns
  | RENAME ifExists? renaming (AND renaming)*                                               # renameColumns
  | ALTER name TYPE type                                                                    # alterColumnType
  | ALTER ifExists? name (columnMask | DROP MASKED)                                         # alterColumnMask
  | WITH property (AND property)*                                                           # alterOptions
  ;

field : name type ;

typeChange
  : ADD ifNotExists? field                       # addField
  | RENAME ifExists? renaming (AND renaming)*    # renameFields
  | ALTER name TYPE type                         # alterFieldType
  ;

renaming : from=name TO to=name ;

described
  : CLUSTER                                      # describeCluster
  | FULL? SCHEMA                                 # describeSchema
  | KEYSPACES                                    # describeKeyspaces
  | ONLY? KEYSPACE name?                         # describeKeyspace
  | TABLES                                       # describeTables
  | TABLE qualifiedName                          # describeTable
  | TYPES                                        # describeTypes
  | TYPE qualifiedName                           # describeType
  | (FUNCTIONS | AGGREGATES)                     # describeFunctions
  | (FUNCTION | AGGREGATE) qualifiedName         # describeFunction
  | INDEX qualifiedName                          # describeIndex
  | MATERIALIZED VIEW qualifiedName              # describeView
  | qualifiedName                                # describeNamed
  ;

roleName : name | STRING ;

roleOption
  : HASHED? PASSWORD '=' STRING                                                    # passwordOption
  | SUPERUSER '=' BOOLEAN                                                          # superuserOption
  | LOGIN '=' BOOLEAN                                                              # loginOption
  | OPTIONS '=' propertyMap                                                        # customOption
  | ACCESS TO (ALL DATACENTERS | DATACENTERS '{' STRING (',' STRING)* '}')         # dataCenterOption
  | ACCESS FROM (ALL CIDRS | CIDRS '{' STRING (',' STRING)* '}')                   # cidrOption
  ;

userOptions : (WITH HASHED? PASSWORD STRING)? (SUPERUSER | NOSUPERUSER)? ;

permissions : ALL PERMISSIONS? | permission PERMISSION? (',' permission PERMISSION?)* ;

permission : CREATE | ALTER | DROP | SELECT | MODIFY | AUTHORIZE | DESCRIBE | EXECUTE | UNMASK | SELECT_MASKED ;

resource
  : ALL KEYSPACES                                                  # allKeyspacesResource
  | keyspaceWord name                                              # keyspaceResource
  | ALL TABLES IN keyspaceWord name                                # allTablesResource
  | ALL ROLES                                                      # allRolesResource
  | ROLE roleName                                                  # roleResource
  | (ALL FUNCTIONS (IN keyspaceWord name)? | FUNCTION functionName '(' (type (',' type)*)? ')')  # functionResource
  | (ALL MBEANS | (MBEAN | MBEANS) STRING)                         # mbeanResource
  | TABLE? qualifiedName                                           # tableResource
  ;

// Features that the node does not have, read only far enough to name them.
leftOut
  : (CREATE (OR REPLACE | CUSTOM)? | ALTER | DROP | ADD)
    feature=(INDEX | MATERIALIZED | FUNCTION | AGGREGATE | TRIGGER | IDENTITY) (~';')*
  ;

// Names

names : '(' name (',' name)* ')' ;

qualifiedName : (keyspace=name '.')? local=name ;

name : IDENTIFIER | QUOTED_NAME | unreservedKeyword ;

unreservedKeyword
  : ACCESS | AGGREGATE | AGGREGATES | ALL | ANN | AS | CALL | CAST | CIDRS | CLUSTER | CLUSTERING | COMPACT
  | CONTAINS | COUNTER | CUSTOM | DATACENTERS | DEFAULT | DISTINCT | EXISTS | FILTERING | FROZEN
  | FUNCTION | FUNCTIONS | GROUP | HASHED | IDENTITY | INTERNALS | JSON | KEY | KEYSPACES | LIKE
  | LIST | LOGIN | MAP | MASKED | MBEAN | MBEANS | NOSUPERUSER | ONLY | OPTIONS | PARTITION | PASSWORD
  | PER | PERMISSION | PERMISSIONS | REPLACE | ROLE | ROLES | SELECT_MASKED | STATIC | STORAGE
  | SUPERUSER | TABLES | TIMESTAMP | TRIGGER | TTL | TUPLE | TYPE | TYPES | UNMASK | UNSET | USER
  | USERS | VALUES | VECTOR
  ;

// Reserved keywords

ADD : 'add' ;
ALLOW : 'allow' ;
ALTER : 'alter' ;
AND : 'and' ;
APPLY : 'apply' ;
ASC : 'asc' ;
AUTHORIZE : 'authorize' ;
BATCH : 'batch' ;
BEGIN : 'begin' ;
BY : 'by' ;
CREATE : 'create' ;
DELETE : 'delete' ;
DESC : 'desc' ;
DESCRIBE : 'describe' ;
DROP : 'drop' ;
ENTRIES : 'entries' ;
EXECUTE : 'execute' ;
FROM : 'from' ;
FULL : 'full' ;
GRANT : 'grant' ;
IF : 'if' ;
IN : 'in' ;
INDEX : 'index' ;
INSERT : 'insert' ;
INTO : 'into' ;
IS : 'is' ;
KEYSPACE : 'keyspace' ;
LIMIT : 'limit' ;
MATERIALIZED : 'materialized' ;
MODIFY : 'modify' ;
NORECURSIVE : 'norecursive' ;
NOT : 'not' ;
NULL : 'null' ;
OF : 'of' ;
ON : 'on' ;
OR : 'or' ;
ORDER : 'order' ;
PRIMARY : 'primary' ;
RENAME : 'rename' ;
REVOKE : 'revoke' ;
SCHEMA : 'schema' ;
SELECT : 'select' ;
SET : 'set' ;
TABLE : 'table' | 'columnfamily' ;
TO : 'to' ;
TOKEN : 'token' ;
TRUNCATE : 'truncate' ;
UNLOGGED : 'unlogged' ;
UPDATE : 'update' ;
USE : 'use' ;
USING : 'using' ;
VIEW : 'view' ;
WHERE : 'where' ;
WITH : 'with' ;

// Keywords that are also names

ACCESS : 'access' ;
AGGREGATE : 'aggregate' ;
AGGREGATES : 'aggregates' ;
ALL : 'all' ;
ANN : 'ann' ;
AS : 'as' ;
CALL : 'call' ;
CAST : 'cast' ;
CIDRS : 'cidrs' ;
CLUSTER : 'cluster' ;
CLUSTERING : 'clustering' ;
COMPACT : 'compact' ;
CONTAINS : 'contains' ;
COUNTER : 'counter' ;
CUSTOM : 'custom' ;
DATACENTERS : 'datacenters' ;
DEFAULT : 'default' ;
DISTINCT : 'distinct' ;
EXISTS : 'exists' ;
FILTERING : 'filtering' ;
FROZEN : 'frozen' ;
FUNCTION : 'function' ;
FUNCTIONS : 'functions' ;
GROUP : 'group' ;
HASHED : 'hashed' ;
IDENTITY : 'identity' ;
INTERNALS : 'internals' ;
JSON : 'json' ;
KEY : 'key' ;
KEYSPACES : 'keyspaces' ;
LIKE : 'like' ;
LIST : 'list' ;
LOGIN : 'login' ;
MAP : 'map' ;
MASKED : 'masked' ;
MBEAN : 'mbean' ;
MBEANS : 'mbeans' ;
NOSUPERUSER : 'nosuperuser' ;
ONLY : 'only' ;
OPTIONS : 'options' ;
PARTITION : 'partition' ;
PASSWORD : 'password' ;
PER : 'per' ;
PERMISSION : 'permission' ;
PERMISSIONS : 'permissions' ;
REPLACE : 'replace' ;
ROLE : 'role' ;
ROLES : 'roles' ;
SELECT_MASKED : 'select_masked' ;
STATIC : 'static' ;
STORAGE : 'storage' ;
SUPERUSER : 'superuser' ;
TABLES : 'tables' | 'columnfamilies' ;
TIMESTAMP : 'timestamp' ;
TRIGGER : 'trigger' ;
TTL : 'ttl' ;
TUPLE : 'tuple' ;
TYPE : 'type' ;
TYPES : 'types' ;
UNMASK : 'unmask' ;
UNSET : 'unset' ;
USER : 'user' ;
USERS : 'users' ;
VALUES : 'values' ;
VECTOR : 'vector' ;

// Literals. Of two rules that match the same text the earlier wins, so these precede IDENTIFIER.

BOOLEAN : 'true' | 'false' ;

STRING : '\'' (~'\'' | '\'\'')* '\'' | '$$' .*? '$$' ;

QUOTED_NAME : '"' (~'"' | '""')+ '"' ;

INTEGER : WHOLE ;

FLOAT : WHOLE ('.' DIGIT*)? ('e' [+-]? DIGIT+)? | '-'? ('nan' | 'infinity') ;

// "1..3" is a range, not "1." and ".3": match the dots to outrun FLOAT, then give them back.
INTEGER_BEFORE_RANGE : WHOLE '..' { _input.seek(_input.index() - 2); } -> type(INTEGER) ;

FLOAT_BEFORE_RANGE : WHOLE '...' { _input.seek(_input.index() - 2); } -> type(FLOAT) ;

DURATION : '-'? ((DIGIT+ DURATION_UNIT)+ | ISO_DURATION) ;

HEX : '0x' HEX_DIGIT* ;

UUID : HEX4 HEX4 '-' HEX4 '-' HEX4 '-' HEX4 '-' HEX4 HEX4 HEX4 ;

IDENTIFIER : [a-z] [a-z0-9_]* ;

SPACE : [ \t\r\n]+ -> skip ;

COMMENT : (('--' | '//') ~[\r\n]* [\r\n] | '/*' .*? '*/') -> skip ;

// What no other rule matches, so that the error can say what is wrong.
STRAY : '/*' | '--' | '//' | '""' | . ;

fragment DIGIT : [0-9] ;

fragment WHOLE : '-'? DIGIT+ ;

fragment HEX_DIGIT : [0-9a-f] ;

fragment HEX4 : HEX_DIGIT HEX_DIGIT HEX_DIGIT HEX_DIGIT ;

fragment DURATION_UNIT : 'y' | 'mo' | 'w' | 'd' | 'h' | 'm' | 's' | 'ms' | 'us' | MICRO 's' | 'ns' ;

fragment MICRO options { caseInsensitive = false; } : '\u00B5' ;

// The designators are upper case only, so that "p1d" stays a name.
fragment ISO_DURATION options { caseInsensitive = false; }
  : 'P' (DIGIT+ 'W' | ISO_DATE ISO_TIME? | ISO_TIME)
  | 'P' DIGIT DIGIT DIGIT DIGIT '-' DIGIT DIGIT '-' DIGIT DIGIT 'T' DIGIT DIGIT ':' DIGIT DIGIT ':' DIGIT DIGIT
  ;

fragment ISO_DATE options { caseInsensitive = false; }
  : DIGIT+ ('Y' (DIGIT+ 'M')? (DIGIT+ 'D')? | 'M' (DIGIT+ 'D')? | 'D')
  ;

fragment ISO_TIME options { caseInsensitive = false; }
  : 'T' DIGIT+ ('H' (DIGIT+ 'M')? (DIGIT+ 'S')? | 'M' (DIGIT+ 'S')? | 'S')
  ;
