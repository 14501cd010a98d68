BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE answers (
	table_id VARCHAR NOT NULL, 
	member VARCHAR NOT NULL, 
	request_id VARCHAR NOT NULL, 
	reply TEXT NOT NULL, 
	PRIMARY KEY (table_id, member, request_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "answers" VALUES('97b86e40fd3460b8','m28266296878d','last','{"ok":true,"text":"Tor, attack: 13+5 Labour Training = 18. Next: Mara to defend.","warnings":[],"entry":32,"rolls":[{"who":"Tor","action":"attack","faces":[13],"total":18,"outcome":null,"source":"reported"}],"characters":{"Tor":{"id":"c3.0","npc":false,"statuses":[],"tracks":{"coins":0,"wounds":[18]},"items":{}},"Mara":{"id":"c2.0","npc":false,"statuses":[],"tracks":{"coins":0,"wounds":[22]},"items":{}}},"scene":{"id":"s31","type":"combat","over":false,"winner":null,"ending":null,"round":1,"phase":null,"members":["Tor","Mara"],"sides":{},"waiting":["Mara"],"score":{"Tor":0,"Mara":0}},"asked":[]}');
INSERT INTO "answers" VALUES('44c41b26e3c9f476','mbb676ea330e9','last','{"ok":true,"text":"Bo, attack: [6, 3]+3 BITTER = 12. Next: Ash.","warnings":[],"entry":31,"rolls":[{"who":"Bo","action":"attack","faces":[6,3],"total":12,"outcome":null,"source":"reported"}],"characters":{"Bo":{"id":"c3.0","npc":false,"statuses":[],"tracks":{"coins":0,"hp":10},"items":{},"hp":10,"max_hp":10},"Ash":{"id":"c2.0","npc":false,"statuses":[],"tracks":{"coins":0,"hp":12},"items":{},"hp":12,"max_hp":12}},"scene":{"id":"s30","type":"duel","over":false,"winner":null,"ending":null,"round":1,"phase":null,"members":["Bo","Ash"],"sides":{},"waiting":["Ash"],"score":{"Bo":0,"Ash":0}},"asked":[]}');
INSERT INTO "answers" VALUES('86a7aad66ff03961','m4cb8db3f467e','last','{"ok":true,"text":"Bram, attack Ogre: 13+3 STR = 16, success. Ogre loses 1 hp (8 left). Next: Lia.","warnings":[],"entry":37,"rolls":[{"who":"Bram","action":"attack","faces":[13],"total":16,"outcome":"success","source":"reported"}],"characters":{"Bram":{"id":"c2.0","npc":false,"statuses":[],"tracks":{"coins":0,"hp":5},"items":{},"hp":5,"max_hp":5},"Lia":{"id":"c3.0","npc":false,"statuses":[],"tracks":{"coins":0,"hp":5},"items":{},"hp":5,"max_hp":5},"Ogre":{"id":"c34.0","npc":true,"statuses":[],"tracks":{"coins":0,"hp":8},"items":{},"hp":8,"max_hp":9}},"scene":{"id":"s36","type":"encounter","over":false,"winner":null,"ending":null,"round":1,"phase":"players act","members":["Bram","Lia","Ogre"],"sides":{"party":["Bram","Lia"],"enemy":["Ogre"]},"waiting":["Lia"],"score":{}},"asked":[]}');
CREATE TABLE entries (
	table_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	format INTEGER NOT NULL, 
	time DOUBLE NOT NULL, 
	role VARCHAR NOT NULL, 
	member VARCHAR, 
	scene VARCHAR, 
	subjects TEXT NOT NULL, 
	body TEXT NOT NULL, 
	checksum BIGINT NOT NULL, 
	words TEXT, 
	voided_by INTEGER, 
	PRIMARY KEY (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',1,1,1.79905847309640455246e+09,'play',NULL,NULL,'|table|','{"kind":"Adopt","command":{"digest":"b3e577914aa907ec","options":{}},"facts":[{"kind":"adopted","name":"DS20"}],"events":[["table","rules",null,"b3e577914aa907ec"]],"reads":{"table":["options","rules"]}}',3371642101,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',2,1,1.79905847310786747932e+09,'play',NULL,NULL,'|c2.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8},"who":"c2.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c2.0","created":true,"changes":{"Thin Blades":[null,11],"Athletic Training":[null,6],"Medical Sciences":[null,8]}}],"events":[["c2.0","name",null,"2.0"],["c2.0","sheet",null,{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8}]],"reads":{"table":["options","rules"],"c2.0":["scene","sheet"]}}',1246682613,'["Mara"]',NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',3,1,1.7990584731179022789e+09,'play',NULL,NULL,'|c3.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"Labour Training":9,"Shielding":10},"who":"c3.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c3.0","created":true,"changes":{"Labour Training":[null,9],"Shielding":[null,10]}}],"events":[["c3.0","name",null,"3.0"],["c3.0","sheet",null,{"Labour Training":9,"Shielding":10}]],"reads":{"table":["options","rules"],"c3.0":["scene","sheet"]}}',2416731304,'["Tor"]',NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',4,1,1.79905847312180948257e+09,'play',NULL,NULL,'|c2.0|table|','{"kind":"Plan","command":{"who":"c2.0","action":"defend","target":null,"stat":"Athletic Training"},"events":[["c2.0","stat for defend",null,"Athletic Training"],["c2.0","plans",null,["defend"]]],"reads":{"c2.0":["name","plans","retired","scene","sheet","stat for attack","stat for check","stat for compete","stat for defend","stat for sneak","stat for treat","stat for watch","stat for wrestle"],"table":["options","rules"]}}',1692972277,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',5,1,1.79905847312573838234e+09,'play',NULL,NULL,'|c2.0|table|','{"kind":"Plan","command":{"who":"c2.0","action":"attack","target":null,"stat":"Thin Blades"},"events":[["c2.0","stat for attack",null,"Thin Blades"],["c2.0","plans",["defend"],["attack","defend"]]],"reads":{"c2.0":["name","plans","retired","scene","sheet","stat for attack","stat for check","stat for compete","stat for defend","stat for sneak","stat for treat","stat for watch","stat for wrestle"],"table":["options","rules"]}}',1942835577,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',6,1,1.79905847312796354294e+09,'play',NULL,NULL,'|c3.0|table|','{"kind":"Plan","command":{"who":"c3.0","action":"defend","target":null,"stat":"Shielding"},"events":[["c3.0","stat for defend",null,"Shielding"],["c3.0","plans",null,["defend"]]],"reads":{"c3.0":["name","plans","retired","scene","sheet","stat for attack","stat for check","stat for compete","stat for defend","stat for sneak","stat for treat","stat for watch","stat for wrestle"],"table":["options","rules"]}}',286111038,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',7,1,1.79905847313383746147e+09,'play',NULL,NULL,'|c3.0|table|','{"kind":"Plan","command":{"who":"c3.0","action":"attack","target":null,"stat":"Labour Training"},"events":[["c3.0","stat for attack",null,"Labour Training"],["c3.0","plans",["defend"],["attack","defend"]]],"reads":{"c3.0":["name","plans","retired","scene","sheet","stat for attack","stat for check","stat for compete","stat for defend","stat for sneak","stat for treat","stat for watch","stat for wrestle"],"table":["options","rules"]}}',109472992,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',8,1,1.79905847313807940483e+09,'play',NULL,'s8','|c2.0|c3.0|s8|table|','{"kind":"Start","command":{"type":"combat","groups":[["c2.0","c3.0"]],"options":{"first_to":2},"place":null,"id":"s8"},"facts":[{"kind":"started","scene":"s8","type":"combat","members":["c2.0","c3.0"],"sides":{"c2.0":"c2.0","c3.0":"c3.0"},"tie":"defender"}],"events":[["s8","type",null,"combat"],["s8","rules",null,"b3e577914aa907ec"],["s8","members",null,["c2.0","c3.0"]],["s8","sides",null,{"c2.0":"c2.0","c3.0":"c3.0"}],["s8","options",null,{"first_to":2}],["s8","first",null,"c2.0"],["s8","turn",null,"c2.0"],["c2.0","scene",null,"s8"],["c3.0","scene",null,"s8"]],"reads":{"table":["options","rules"],"c2.0":["name","retired","scene"],"c3.0":["name","retired","scene"],"s8":["gone","values"]}}',39997358,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',9,1,1.79905847314218831062e+09,'play',NULL,'s8','|ask|c2.0|s8|','{"kind":"Act","command":{"who":"c2.0","action":"attack","target":null,"stat":"Thin Blades","bonus":0,"inputs":{},"faces":[14],"source":"reported","emote":0,"aimed":false},"facts":[{"kind":"roll","who":"c2.0","action":"attack","stat":"Thin Blades","faces":[14],"dice":[[1,1,20,[],0]],"natural":14,"total":20,"working":"14+6 Thin Blades","source":"reported"}],"events":[["s8","used",null,{"c2.0 attack":["Thin Blades"]}],["s8","throws",null,{"c2.0":{"dice":[[14,1]],"face":14,"highest":14,"lowest":14,"total":20,"stat":"Thin Blades","boosts":[]}}]],"reads":{"c2.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack"],"s8":["done","first","gone","leads","members","options","rules","sides","throws","turn","type","used","values"],"ask":["owes c2.0"]}}',527588967,'["feints high, then lunges"]',NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',10,1,1.79905847314645814896e+09,'play',NULL,'s8','|ask|c3.0|s8|','{"kind":"Act","command":{"who":"c3.0","action":"defend","target":null,"stat":"Shielding","bonus":0,"inputs":{},"faces":[9],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c3.0","action":"defend","stat":"Shielding","faces":[9],"dice":[[1,1,20,[],0]],"natural":9,"total":14,"working":"9+5 Shielding","source":"reported"},{"kind":"exchange","totals":{"c2.0":20,"c3.0":14},"winner":"c2.0","outcome":"hit","scores":true},{"kind":"counter","who":"c2.0","key":"score","before":0,"after":1},{"kind":"counter","who":"c2.0","key":"landed","before":0,"after":1},{"kind":"track","who":"c3.0","key":"wounds","before":[],"after":[20]},{"kind":"score","score":{"c2.0":1,"c3.0":0}}],"events":[["s8","used",{"c2.0 attack":["Thin Blades"]},{"c2.0 attack":["Thin Blades"],"c3.0 defend":["Shielding"]}],["s8","throws",{"c2.0":{"dice":[[14,1]],"face":14,"highest":14,"lowest":14,"total":20,"stat":"Thin Blades","boosts":[]}},null],["s8","values",null,{"c2.0 score":1,"c2.0 landed":1}],["s8","turn","c2.0","c3.0"],["c3.0","track wounds",null,[20]]],"reads":{"c3.0":["boosts","items","name","npc","retired","scene","sheet","stat for defend","track wounds"],"s8":["done","first","gone","leads","members","options","rules","sides","throws","turn","type","used","values"],"ask":["owes c3.0"]}}',3958369213,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',11,1,1.79905847315077590942e+09,'play',NULL,'s8','|ask|c2.0|c3.0|s8|','{"kind":"Batch","command":{"acts":[{"who":"c3.0","action":"attack","target":null,"stat":"Labour Training","bonus":0,"inputs":{},"faces":[17],"source":"reported","emote":"","aimed":false},{"who":"c2.0","action":"defend","target":null,"stat":"Athletic Training","bonus":0,"inputs":{},"faces":[4],"source":"reported","emote":"","aimed":false}],"passed":[]},"facts":[{"kind":"roll","who":"c3.0","action":"attack","stat":"Labour Training","faces":[17],"dice":[[1,1,20,[],0]],"natural":17,"total":22,"working":"17+5 Labour Training","source":"reported"},{"kind":"roll","who":"c2.0","action":"defend","stat":"Athletic Training","faces":[4],"dice":[[1,1,20,[],0]],"natural":4,"total":7,"working":"4+3 Athletic Training","source":"reported"},{"kind":"exchange","totals":{"c3.0":22,"c2.0":7},"winner":"c3.0","outcome":"hit","scores":true},{"kind":"counter","who":"c3.0","key":"score","before":0,"after":1},{"kind":"counter","who":"c3.0","key":"landed","before":0,"after":1},{"kind":"track","who":"c2.0","key":"wounds","before":[],"after":[22]},{"kind":"score","score":{"c2.0":1,"c3.0":1}}],"events":[["s8","used",{"c2.0 attack":["Thin Blades"],"c3.0 defend":["Shielding"]},{"c2.0 attack":["Thin Blades"],"c3.0 defend":["Shielding"],"c3.0 attack":["Labour Training"],"c2.0 defend":["Athletic Training"]}],["s8","values",{"c2.0 score":1,"c2.0 landed":1},{"c2.0 score":1,"c2.0 landed":1,"c3.0 score":1,"c3.0 landed":1}],["s8","round",null,2],["s8","turn","c3.0","c2.0"],["c2.0","track wounds",null,[22]]],"reads":{"ask":["owes c2.0","owes c3.0","people"],"s8":["done","first","gone","leads","members","options","round","rules","sides","throws","turn","type","used","values"],"c3.0":["boosts","items","name","npc","plans","retired","scene","sheet","stat for attack"],"c2.0":["boosts","items","name","npc","plans","retired","scene","sheet","stat for defend","track wounds"]}}',1624976291,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',12,1,1.79905847315412640572e+09,'play',NULL,'s8','|ask|c2.0|c3.0|s8|','{"kind":"Batch","command":{"acts":[{"who":"c2.0","action":"attack","target":null,"stat":"Thin Blades","bonus":0,"inputs":{},"faces":[12],"source":"reported","emote":"","aimed":false},{"who":"c3.0","action":"defend","target":null,"stat":"Shielding","bonus":0,"inputs":{},"faces":[8],"source":"reported","emote":"","aimed":false}],"passed":[]},"facts":[{"kind":"roll","who":"c2.0","action":"attack","stat":"Thin Blades","faces":[12],"dice":[[1,1,20,[],0]],"natural":12,"total":18,"working":"12+6 Thin Blades","source":"reported"},{"kind":"roll","who":"c3.0","action":"defend","stat":"Shielding","faces":[8],"dice":[[1,1,20,[],0]],"natural":8,"total":13,"working":"8+5 Shielding","source":"reported"},{"kind":"exchange","totals":{"c2.0":18,"c3.0":13},"winner":"c2.0","outcome":"hit","scores":true},{"kind":"counter","who":"c2.0","key":"score","before":1,"after":2},{"kind":"counter","who":"c2.0","key":"landed","before":1,"after":2},{"kind":"track","who":"c3.0","key":"wounds","before":[20],"after":[18,20]},{"kind":"score","score":{"c2.0":2,"c3.0":1}},{"kind":"ended","scene":"s8","type":"combat","members":["c2.0","c3.0"],"sides":{"c2.0":"c2.0","c3.0":"c3.0"},"round":2,"score":{"c2.0":2,"c3.0":1},"winner":"c2.0","ending":"wounded","meaning":"most points came from attacks"}],"events":[["s8","type","combat",null],["s8","rules","b3e577914aa907ec",null],["s8","members",["c2.0","c3.0"],null],["s8","sides",{"c2.0":"c2.0","c3.0":"c3.0"},null],["s8","options",{"first_to":2},null],["s8","first","c2.0",null],["s8","turn","c2.0",null],["s8","used",{"c2.0 attack":["Thin Blades"],"c3.0 defend":["Shielding"],"c3.0 attack":["Labour Training"],"c2.0 defend":["Athletic Training"]},null],["s8","values",{"c2.0 score":1,"c2.0 landed":1,"c3.0 score":1,"c3.0 landed":1},null],["s8","round",2,null],["c2.0","wins",null,1],["c3.0","track wounds",[20],[18,20]],["c3.0","losses",null,1]],"reads":{"ask":["owes c2.0","owes c3.0","people"],"s8":["done","first","gone","leads","members","options","place","round","rules","sides","throws","turn","type","used","values"],"c2.0":["boosts","items","name","npc","plans","retired","scene","sheet","stat for attack","wins"],"c3.0":["boosts","items","losses","name","npc","plans","retired","scene","sheet","stat for defend","track wounds"]}}',3406423637,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',13,1,1.79905847316233515739e+09,'play',NULL,NULL,'|ask|c2.0|c3.0|s8|table|','{"kind":"Act","command":{"who":"c2.0","action":"treat","target":"c3.0","stat":"Medical Sciences","bonus":0,"inputs":{},"faces":[18],"source":"reported","emote":0,"aimed":true},"facts":[{"kind":"roll","who":"c2.0","action":"treat","stat":"Medical Sciences","target":"c3.0","faces":[18],"dice":[[1,1,20,[],0]],"natural":18,"total":22,"working":"18+4 Medical Sciences","difficulty":20,"outcome":"success","source":"reported"},{"kind":"track","who":"c3.0","key":"wounds","before":[18,20],"after":[18]}],"events":[["c3.0","track wounds",[18,20],[18]],["c2.0","target for treat",null,"c3.0"]],"reads":{"c2.0":["boosts","items","name","npc","retired","scene","sheet","stat for treat"],"s8":["type"],"table":["options","rules"],"ask":["owes c2.0"],"c3.0":["name","npc","retired","scene","sheet","track wounds"]}}',2447180405,'["binds the cut that she made"]',NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',14,1,1.79905847316606283188e+09,'play',NULL,NULL,'|ask|c3.0|s8|table|','{"kind":"Act","command":{"who":"c3.0","action":"check","target":null,"stat":"Labour Training","bonus":0,"inputs":{},"faces":[5],"source":"referee","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c3.0","action":"check","stat":"Labour Training","faces":[5],"dice":[[1,1,20,[],0]],"natural":5,"total":10,"working":"5+5 Labour Training","source":"referee"}],"events":[["c3.0","stat for check",null,"Labour Training"]],"reads":{"c3.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","stat for check","stat for compete","stat for defend","stat for sneak","stat for treat","stat for watch","stat for wrestle"],"s8":["type"],"table":["options","rules"],"ask":["owes c3.0"]}}',1685201484,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',15,1,1.79905847317406082153e+09,'play',NULL,NULL,'|c15.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8},"who":"c15.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c15.0","created":true,"changes":{"Thin Blades":[null,11],"Athletic Training":[null,6],"Medical Sciences":[null,8]}}],"events":[["c15.0","name",null,"15.0"],["c15.0","sheet",null,{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8}]],"reads":{"table":["options","rules"],"c15.0":["scene","sheet"]}}',4047466860,'["(erased)"]',NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',16,1,1.79905847317758774757e+09,'play',NULL,NULL,'||','{"kind":"Emote","command":{"who":"c15.0","emote":0}}',3539683705,'["(erased)"]',NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',17,1,1.79905847318181371689e+09,'play',NULL,NULL,'|c17.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8},"who":"c17.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c17.0","created":true,"changes":{"Thin Blades":[null,11],"Athletic Training":[null,6],"Medical Sciences":[null,8]}}],"events":[["c17.0","name",null,"17.0"],["c17.0","sheet",null,{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8}]],"reads":{"table":["options","rules"],"c17.0":["scene","sheet"]}}',3139142697,'["Zoe"]',NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',18,1,1.79905847318566560745e+09,'play',NULL,NULL,'|c17.0|','{"kind":"Rename","command":{"who":"c17.0","name":0},"facts":[{"kind":"renamed","who":"c17.0","before":"17.0"}],"events":[["c17.0","name","17.0","18.0"]],"reads":{"c17.0":["name","retired"]}}',1727120250,'["Zo\u00eb"]',NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',19,1,1.79905847319376015663e+09,'play',NULL,NULL,'|i:charm|','{"kind":"DefineItem","command":{"item":"Charm","values":{"bonus":"1","lasts":"scene"}},"facts":[{"kind":"defined","item":"Charm","properties":{"bonus":1,"stat":null,"lasts":"scene","heal":0,"price":null,"volume":0.0,"living":false}}],"events":[["i:charm","title",null,"Charm"],["i:charm","bonus",null,1],["i:charm","lasts",null,"scene"]],"reads":{"i:charm":["heal","living","price","stat","title","volume"]}}',2615753372,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',20,1,1.79905847319596529007e+09,'play',NULL,NULL,'|c17.0|i:charm|table|','{"kind":"Give","command":{"who":"c17.0","item":"Charm","count":2,"others":[]},"facts":[{"kind":"item","who":"c17.0","item":"Charm","change":2}],"events":[["c17.0","items",null,{"Charm":2}]],"reads":{"c17.0":["items","name","retired"],"table":["rules"],"i:charm":["living","title","volume"]}}',2068239609,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',21,1,1.79905847319743251801e+09,'play',NULL,NULL,'||','{"kind":"FreeRoll","command":{"expression":"4d6kh3","faces":[5,1,3,1],"source":"referee","who":null,"emote":""},"secret":true,"facts":[{"kind":"roll","expression":"4d6kh3","dice":[[4,1,6,[["kh",3]],0]],"source":"referee","faces":[5,1,3,1],"natural":9,"total":9,"working":"[5, (1), 3, 1]"}]}',1576794705,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',22,1,1.79905847320356345177e+09,'play',NULL,NULL,'||','{"kind":"FreeRoll","command":{"expression":"d20","faces":[16],"source":"referee","who":null,"emote":""},"facts":[{"kind":"roll","expression":"d20","dice":[[1,1,20,[],0]],"source":"referee","faces":[16],"natural":16,"total":16,"working":"16"}]}',4128064563,NULL,23);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',23,1,1.79905847321285796165e+09,'correction',NULL,NULL,'||','{"kind":"Undo","command":{"entry":22},"voids":[22]}',960252954,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',24,1,1.79905847321796631813e+09,'play',NULL,NULL,'|ask|c17.0|i:charm|table|','{"kind":"Act","command":{"who":"c17.0","action":"check","target":null,"stat":"none","bonus":0,"inputs":{},"faces":[7],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c17.0","action":"check","faces":[7],"dice":[[1,1,20,[],0]],"natural":7,"total":7,"working":"7","source":"reported"}],"reads":{"c17.0":["boosts","items","name","retired","scene","stat for check"],"table":["options","rules"],"ask":["owes c17.0"],"i:charm":["lasts"]}}',3967775073,NULL,25);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',25,1,1.79905847322434020042e+09,'correction',NULL,NULL,'||','{"kind":"Amend","command":{"entry":24,"action":null,"target":null,"stat":null,"bonus":2,"inputs":{},"faces":null,"who":null},"voids":[24]}',596622726,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',26,1,1.79905847322434020042e+09,'play',NULL,NULL,'|ask|c17.0|i:charm|table|','{"kind":"Act","command":{"who":"c17.0","action":"check","target":null,"stat":"none","bonus":2,"inputs":{},"faces":[7],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c17.0","action":"check","faces":[7],"dice":[[1,1,20,[],0]],"natural":7,"total":9,"working":"7 +2","source":"reported"}],"reads":{"c17.0":["boosts","items","name","retired","scene"],"table":["options","rules"],"ask":["owes c17.0"],"i:charm":["lasts"]},"replaces":24,"amendment":25}',2134798677,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',27,1,1.79905847323381185532e+09,'play',NULL,NULL,'|c17.0|','{"kind":"Retire","command":{"people":["c17.0"]},"events":[["c17.0","retired",null,true]],"reads":{"c17.0":["name","retired","scene"]}}',1251256042,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',28,1,1.79905847324047112465e+09,'notice',NULL,NULL,'|c15.0|','{"kind":"Command","facts":[{"kind":"erased"}],"events":[["c15.0","retired",null,true]]}',3842045350,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',29,1,1.79905847329432344437e+09,'play',NULL,'s29','|c2.0|c3.0|s29|s8|table|','{"kind":"Start","command":{"type":"combat","groups":[["c2.0","c3.0"]],"options":{},"place":null,"id":"s29"},"facts":[{"kind":"started","scene":"s29","type":"combat","members":["c2.0","c3.0"],"sides":{"c2.0":"c2.0","c3.0":"c3.0"},"tie":"defender"}],"events":[["s29","type",null,"combat"],["s29","rules",null,"b3e577914aa907ec"],["s29","members",null,["c2.0","c3.0"]],["s29","sides",null,{"c2.0":"c2.0","c3.0":"c3.0"}],["s29","options",null,{"first_to":3}],["s29","first",null,"c2.0"],["s29","turn",null,"c2.0"],["c2.0","scene","s8","s29"],["c3.0","scene","s8","s29"]],"reads":{"table":["options","rules"],"c2.0":["name","retired","scene"],"s8":["type"],"c3.0":["name","retired","scene"],"s29":["gone","values"]}}',2850482708,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',30,1,1.79905847329773807526e+09,'play',NULL,'s29','|c2.0|c3.0|s29|','{"kind":"Leave","command":{"people":["c3.0"]},"facts":[{"kind":"left","who":"c3.0"},{"kind":"ended","scene":"s29","type":"combat","members":["c2.0","c3.0"],"sides":{"c2.0":"c2.0","c3.0":"c3.0"},"round":1,"score":{"c2.0":0,"c3.0":0},"winner":"c2.0","ending":"concession"}],"events":[["c3.0","losses",1,2],["s29","type","combat",null],["s29","rules","b3e577914aa907ec",null],["s29","members",["c2.0","c3.0"],null],["s29","sides",{"c2.0":"c2.0","c3.0":"c3.0"},null],["s29","options",{"first_to":3},null],["s29","first","c2.0",null],["s29","turn","c2.0",null],["c2.0","wins",1,2]],"reads":{"c3.0":["boosts","losses","name","retired","scene"],"s29":["gone","members","options","place","round","rules","sides","type","values"],"c2.0":["boosts","wins"]}}',1475909727,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',31,1,1.79905847330195140839e+09,'play',NULL,'s31','|c2.0|c3.0|s29|s31|table|','{"kind":"Start","command":{"type":"combat","groups":[["c3.0","c2.0"]],"options":{"first_to":3},"place":null,"id":"s31"},"facts":[{"kind":"started","scene":"s31","type":"combat","members":["c3.0","c2.0"],"sides":{"c3.0":"c3.0","c2.0":"c2.0"},"tie":"defender"}],"events":[["s31","type",null,"combat"],["s31","rules",null,"b3e577914aa907ec"],["s31","members",null,["c3.0","c2.0"]],["s31","sides",null,{"c3.0":"c3.0","c2.0":"c2.0"}],["s31","options",null,{"first_to":3}],["s31","first",null,"c3.0"],["s31","turn",null,"c3.0"],["c3.0","scene","s29","s31"],["c2.0","scene","s29","s31"]],"reads":{"table":["options","rules"],"c3.0":["name","retired","scene"],"s29":["type"],"c2.0":["name","retired","scene"],"s31":["gone","values"]}}',3298947314,NULL,NULL);
INSERT INTO "entries" VALUES('97b86e40fd3460b8',32,1,1.79905847330441594124e+09,'play','m28266296878d','s31','|ask|c3.0|s31|','{"kind":"Act","command":{"who":"c3.0","action":"attack","target":null,"stat":"Labour Training","bonus":0,"inputs":{},"faces":[13],"source":"reported","emote":0,"aimed":false},"facts":[{"kind":"roll","who":"c3.0","action":"attack","stat":"Labour Training","faces":[13],"dice":[[1,1,20,[],0]],"natural":13,"total":18,"working":"13+5 Labour Training","source":"reported"}],"events":[["s31","used",null,{"c3.0 attack":["Labour Training"]}],["s31","throws",null,{"c3.0":{"dice":[[13,1]],"face":13,"highest":13,"lowest":13,"total":18,"stat":"Labour Training","boosts":[]}}]],"reads":{"c3.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack"],"s31":["done","first","gone","leads","members","options","rules","sides","throws","turn","type","used","values"],"ask":["owes c3.0"]}}',4104218082,'["one more"]',NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',1,1,1.79905847334551215172e+09,'play',NULL,NULL,'|table|','{"kind":"Adopt","command":{"digest":"6dd1f7ff05477e65","options":{}},"facts":[{"kind":"adopted","name":"Knights 2d6"}],"events":[["table","rules",null,"6dd1f7ff05477e65"]],"reads":{"table":["options","rules"]}}',2028653482,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',2,1,1.79905847335074210167e+09,'play',NULL,NULL,'|c2.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"SPICE":2,"SALTY":1,"SWEET":1},"who":"c2.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c2.0","created":true,"changes":{"SPICE":[null,2],"SALTY":[null,1],"SWEET":[null,1]},"hp":12}],"events":[["c2.0","name",null,"2.0"],["c2.0","sheet",null,{"SPICE":2,"SALTY":1,"SWEET":1}]],"reads":{"table":["options","rules"],"c2.0":["scene","sheet","statuses","track hp"]}}',3182211678,'["Ash"]',NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',3,1,1.79905847335375857353e+09,'play',NULL,NULL,'|c3.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"BITTER":3,"TART":1},"who":"c3.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c3.0","created":true,"changes":{"BITTER":[null,3],"TART":[null,1]},"hp":10}],"events":[["c3.0","name",null,"3.0"],["c3.0","sheet",null,{"BITTER":3,"TART":1}]],"reads":{"table":["options","rules"],"c3.0":["scene","sheet","statuses","track hp"]}}',2972651975,'["Bo"]',NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',4,1,1.79905847335769224167e+09,'play',NULL,NULL,'|i:fire pepper|','{"kind":"DefineItem","command":{"item":"Fire Pepper","values":{"bonus":"2","price":"5"}},"facts":[{"kind":"defined","item":"Fire Pepper","properties":{"bonus":2,"stat":null,"lasts":"roll","heal":0,"price":5,"volume":0.0,"living":false}}],"events":[["i:fire pepper","title",null,"Fire Pepper"],["i:fire pepper","bonus",null,2],["i:fire pepper","price",null,5]],"reads":{"i:fire pepper":["heal","lasts","living","stat","title","volume"]}}',2710918647,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',5,1,1.79905847336163282394e+09,'play',NULL,NULL,'|c3.0|i:fire pepper|table|','{"kind":"Give","command":{"who":"c3.0","item":"Fire Pepper","count":1,"others":[]},"facts":[{"kind":"item","who":"c3.0","item":"Fire Pepper","change":1}],"events":[["c3.0","items",null,{"Fire Pepper":1}]],"reads":{"c3.0":["items","name","retired"],"table":["rules"],"i:fire pepper":["living","title","volume"]}}',1143369601,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',6,1,1.79905847336597633362e+09,'play',NULL,'s6','|c2.0|c3.0|s6|table|','{"kind":"Start","command":{"type":"duel","groups":[["c2.0","c3.0"]],"options":{"first":"c2.0"},"place":null,"id":"s6"},"facts":[{"kind":"started","scene":"s6","type":"duel","members":["c2.0","c3.0"],"sides":{"c2.0":"c2.0","c3.0":"c3.0"},"tie":"reroll"}],"events":[["s6","type",null,"duel"],["s6","rules",null,"6dd1f7ff05477e65"],["s6","members",null,["c2.0","c3.0"]],["s6","sides",null,{"c2.0":"c2.0","c3.0":"c3.0"}],["s6","options",null,{"critical_at":12,"first_to":3,"fresh_hp":true,"first":"c2.0"}],["s6","first",null,"c2.0"],["s6","turn",null,"exchange"],["c2.0","scene",null,"s6"],["c3.0","scene",null,"s6"]],"reads":{"table":["options","rules"],"c2.0":["name","npc","retired","scene","sheet","statuses","track hp"],"c3.0":["name","npc","retired","scene","sheet","statuses","track hp"],"s6":["gone","values"]}}',1427608467,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',7,1,1.79905847337081742287e+09,'play',NULL,'s6','|ask|c2.0|c3.0|s6|','{"kind":"Act","command":{"who":"c2.0","action":"attack","target":null,"stat":"SPICE","bonus":0,"inputs":{},"faces":[5,4],"source":"reported","emote":0,"aimed":false},"facts":[{"kind":"roll","who":"c2.0","action":"attack","stat":"SPICE","faces":[5,4],"dice":[[2,1,6,[],0]],"natural":9,"total":11,"working":"[5, 4]+2 SPICE","source":"reported"}],"events":[["s6","throws",null,{"c2.0":{"dice":[[5,1],[4,1]],"face":9,"highest":5,"lowest":4,"total":11,"stat":"SPICE","boosts":[]}}],["c2.0","stat for attack",null,"SPICE"]],"reads":{"c2.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","statuses"],"s6":["done","first","gone","leads","members","options","rules","sides","throws","turn","type","values"],"ask":["owes c2.0"],"c3.0":["statuses"]}}',1959672644,'["opens with a low sweep"]',NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',8,1,1.79905847337834382057e+09,'play',NULL,'s6','|ask|c2.0|c3.0|i:fire pepper|s6|','{"kind":"Act","command":{"who":"c3.0","action":"attack","target":null,"stat":"BITTER","bonus":0,"inputs":{},"faces":[3,2],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c3.0","action":"attack","stat":"BITTER","faces":[3,2],"dice":[[2,1,6,[],0]],"natural":5,"total":8,"working":"[3, 2]+3 BITTER","source":"reported"},{"kind":"exchange","totals":{"c2.0":11,"c3.0":8},"winner":"c2.0","scores":true},{"kind":"counter","who":"c2.0","key":"score","before":0,"after":1},{"kind":"track","who":"c3.0","key":"hp","before":10,"after":7},{"kind":"score","score":{"c2.0":1,"c3.0":0}}],"events":[["s6","throws",{"c2.0":{"dice":[[5,1],[4,1]],"face":9,"highest":5,"lowest":4,"total":11,"stat":"SPICE","boosts":[]}},null],["s6","values",null,{"c2.0 score":1}],["s6","round",null,2],["c3.0","stat for attack",null,"BITTER"],["c3.0","track hp",null,7]],"reads":{"c3.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","statuses","track hp"],"s6":["done","first","gone","leads","members","options","round","rules","sides","throws","turn","type","values"],"ask":["owes c3.0"],"i:fire pepper":["lasts"],"c2.0":["statuses"]}}',790349746,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',9,1,1.79905847338170313835e+09,'play',NULL,'s6','|c3.0|i:fire pepper|s6|table|','{"kind":"Use","command":{"who":"c3.0","item":"Fire Pepper","count":1},"facts":[{"kind":"requested","who":"c3.0","item":"Fire Pepper"}],"events":[["c3.0","requests",null,["Fire Pepper"]]],"reads":{"c3.0":["items","name","requests","retired","scene","statuses"],"i:fire pepper":["lasts","price"],"s6":["options","rules","type"],"table":["options","rules"]}}',733465323,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',10,1,1.79905847338561487198e+09,'play',NULL,'s6','|c3.0|i:fire pepper|s6|','{"kind":"Approve","command":{"who":"c3.0","approved":true,"item":"Fire Pepper"},"facts":[{"kind":"used","who":"c3.0","item":"Fire Pepper","bonus":2,"lasts":"roll"},{"kind":"item","who":"c3.0","item":"Fire Pepper","change":-1}],"events":[["c3.0","requests",["Fire Pepper"],null],["c3.0","items",{"Fire Pepper":1},null],["c3.0","boosts",null,[{"item":"Fire Pepper","bonus":2,"stat":null,"lasts":"roll"}]]],"reads":{"c3.0":["boosts","items","name","requests","retired","scene"],"i:fire pepper":["bonus","heal","lasts","stat"],"s6":["options","rules","type"]}}',2307164888,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',11,1,1.79905847339451742172e+09,'play',NULL,'s6','|ask|c2.0|c3.0|s6|','{"kind":"Batch","command":{"acts":[{"who":"c2.0","action":"attack","target":null,"stat":"SPICE","bonus":0,"inputs":{},"faces":[8],"source":"reported","emote":"","aimed":false},{"who":"c3.0","action":"attack","target":null,"stat":"BITTER","bonus":0,"inputs":{},"faces":[7],"source":"reported","emote":"","aimed":false}],"passed":[]},"facts":[{"kind":"roll","who":"c2.0","action":"attack","stat":"SPICE","faces":[8],"dice":[[2,1,6,[],0]],"natural":8,"total":10,"working":"8+2 SPICE","source":"reported"},{"kind":"roll","who":"c3.0","action":"attack","stat":"BITTER","faces":[7],"dice":[[2,1,6,[],0]],"natural":7,"total":12,"working":"7+3 BITTER +2 Fire Pepper","source":"reported"},{"kind":"exchange","totals":{"c2.0":10,"c3.0":12},"winner":"c3.0","scores":true},{"kind":"counter","who":"c3.0","key":"score","before":0,"after":1},{"kind":"track","who":"c2.0","key":"hp","before":12,"after":10},{"kind":"score","score":{"c2.0":1,"c3.0":1}}],"events":[["s6","values",{"c2.0 score":1},{"c2.0 score":1,"c3.0 score":1}],["s6","round",2,3],["c2.0","track hp",null,10],["c3.0","boosts",[{"item":"Fire Pepper","bonus":2,"stat":null,"lasts":"roll"}],null]],"reads":{"ask":["owes c2.0","owes c3.0","people"],"s6":["done","first","gone","leads","members","options","round","rules","sides","throws","turn","type","values"],"c2.0":["boosts","items","name","npc","plans","retired","scene","sheet","stat for attack","statuses","track hp"],"c3.0":["boosts","items","name","npc","plans","retired","scene","sheet","stat for attack","statuses"]}}',2518688169,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',12,1,1.79905847339698243141e+09,'play',NULL,'s6','|ask|c2.0|c3.0|s6|','{"kind":"Batch","command":{"acts":[{"who":"c2.0","action":"attack","target":null,"stat":"SPICE","bonus":0,"inputs":{},"faces":[10],"source":"reported","emote":"","aimed":false},{"who":"c3.0","action":"attack","target":null,"stat":"BITTER","bonus":0,"inputs":{},"faces":[4],"source":"reported","emote":"","aimed":false}],"passed":[]},"facts":[{"kind":"roll","who":"c2.0","action":"attack","stat":"SPICE","faces":[10],"dice":[[2,1,6,[],0]],"natural":10,"total":12,"working":"10+2 SPICE","source":"reported"},{"kind":"roll","who":"c3.0","action":"attack","stat":"BITTER","faces":[4],"dice":[[2,1,6,[],0]],"natural":4,"total":7,"working":"4+3 BITTER","source":"reported"},{"kind":"exchange","totals":{"c2.0":12,"c3.0":7},"winner":"c2.0","scores":true},{"kind":"counter","who":"c2.0","key":"score","before":1,"after":2},{"kind":"track","who":"c3.0","key":"hp","before":7,"after":2},{"kind":"score","score":{"c2.0":2,"c3.0":1}}],"events":[["s6","values",{"c2.0 score":1,"c3.0 score":1},{"c2.0 score":2,"c3.0 score":1}],["s6","round",3,4],["c3.0","track hp",7,2]],"reads":{"ask":["owes c2.0","owes c3.0","people"],"s6":["done","first","gone","leads","members","options","round","rules","sides","throws","turn","type","values"],"c2.0":["boosts","items","name","npc","plans","retired","scene","sheet","stat for attack","statuses"],"c3.0":["boosts","items","name","npc","plans","retired","scene","sheet","stat for attack","statuses","track hp"]}}',1444994110,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',13,1,1.79905847341045618057e+09,'play',NULL,'s6','|ask|c2.0|c3.0|s6|','{"kind":"Batch","command":{"acts":[{"who":"c2.0","action":"attack","target":null,"stat":"SPICE","bonus":0,"inputs":{},"faces":[9],"source":"reported","emote":"","aimed":false},{"who":"c3.0","action":"attack","target":null,"stat":"BITTER","bonus":0,"inputs":{},"faces":[6],"source":"reported","emote":"","aimed":false}],"passed":[]},"facts":[{"kind":"roll","who":"c2.0","action":"attack","stat":"SPICE","faces":[9],"dice":[[2,1,6,[],0]],"natural":9,"total":11,"working":"9+2 SPICE","source":"reported"},{"kind":"roll","who":"c3.0","action":"attack","stat":"BITTER","faces":[6],"dice":[[2,1,6,[],0]],"natural":6,"total":9,"working":"6+3 BITTER","source":"reported"},{"kind":"exchange","totals":{"c2.0":11,"c3.0":9},"winner":"c2.0","scores":true},{"kind":"counter","who":"c2.0","key":"score","before":2,"after":3},{"kind":"track","who":"c3.0","key":"hp","before":2,"after":0},{"kind":"status","who":"c3.0","key":"knocked_out","after":true},{"kind":"score","score":{"c2.0":3,"c3.0":1}},{"kind":"ended","scene":"s6","type":"duel","members":["c2.0","c3.0"],"sides":{"c2.0":"c2.0","c3.0":"c3.0"},"round":4,"score":{"c2.0":3,"c3.0":1},"winner":"c2.0","ending":"knockout"}],"events":[["s6","type","duel",null],["s6","rules","6dd1f7ff05477e65",null],["s6","members",["c2.0","c3.0"],null],["s6","sides",{"c2.0":"c2.0","c3.0":"c3.0"},null],["s6","options",{"critical_at":12,"first_to":3,"fresh_hp":true,"first":"c2.0"},null],["s6","first","c2.0",null],["s6","turn","exchange",null],["s6","values",{"c2.0 score":2,"c3.0 score":1},null],["s6","round",4,null],["c2.0","wins",null,1],["c3.0","track hp",2,0],["c3.0","statuses",null,["knocked_out"]],["c3.0","losses",null,1]],"reads":{"ask":["owes c2.0","owes c3.0","people"],"s6":["done","first","gone","leads","members","options","place","round","rules","sides","throws","turn","type","values"],"c2.0":["boosts","items","name","npc","plans","retired","scene","sheet","stat for attack","statuses","wins"],"c3.0":["boosts","items","losses","name","npc","plans","retired","scene","sheet","stat for attack","statuses","track hp"]}}',356122280,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',14,1,1.79905847341429114342e+09,'play',NULL,NULL,'|ask|c2.0|s6|table|','{"kind":"Act","command":{"who":"c2.0","action":"check","target":null,"stat":"SALTY","bonus":0,"inputs":{},"faces":[4,4],"source":"referee","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c2.0","action":"check","stat":"SALTY","faces":[4,4],"dice":[[2,1,6,[],0]],"natural":8,"total":9,"working":"[4, 4]+1 SALTY","outcome":"partial success","meaning":"works in part, or with a small cost","source":"referee"}],"events":[["c2.0","stat for check",null,"SALTY"]],"reads":{"c2.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","stat for check","statuses"],"s6":["type"],"table":["options","rules"],"ask":["owes c2.0"]}}',1785659866,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',15,1,1.79905847342204618454e+09,'play',NULL,NULL,'|c15.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"SPICE":2,"SALTY":1,"SWEET":1},"who":"c15.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c15.0","created":true,"changes":{"SPICE":[null,2],"SALTY":[null,1],"SWEET":[null,1]},"hp":12}],"events":[["c15.0","name",null,"15.0"],["c15.0","sheet",null,{"SPICE":2,"SALTY":1,"SWEET":1}]],"reads":{"table":["options","rules"],"c15.0":["scene","sheet","statuses","track hp"]}}',4082345449,'["(erased)"]',NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',16,1,1.79905847342555522919e+09,'play',NULL,NULL,'||','{"kind":"Emote","command":{"who":"c15.0","emote":0}}',3539683705,'["(erased)"]',NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',17,1,1.79905847342931723595e+09,'play',NULL,NULL,'|c17.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"SPICE":2,"SALTY":1,"SWEET":1},"who":"c17.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c17.0","created":true,"changes":{"SPICE":[null,2],"SALTY":[null,1],"SWEET":[null,1]},"hp":12}],"events":[["c17.0","name",null,"17.0"],["c17.0","sheet",null,{"SPICE":2,"SALTY":1,"SWEET":1}]],"reads":{"table":["options","rules"],"c17.0":["scene","sheet","statuses","track hp"]}}',3122722758,'["Zoe"]',NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',18,1,1.7990584734336206913e+09,'play',NULL,NULL,'|c17.0|','{"kind":"Rename","command":{"who":"c17.0","name":0},"facts":[{"kind":"renamed","who":"c17.0","before":"17.0"}],"events":[["c17.0","name","17.0","18.0"]],"reads":{"c17.0":["name","retired"]}}',1727120250,'["Zo\u00eb"]',NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',19,1,1.7990584734376308918e+09,'play',NULL,NULL,'|i:charm|','{"kind":"DefineItem","command":{"item":"Charm","values":{"bonus":"1","lasts":"scene"}},"facts":[{"kind":"defined","item":"Charm","properties":{"bonus":1,"stat":null,"lasts":"scene","heal":0,"price":null,"volume":0.0,"living":false}}],"events":[["i:charm","title",null,"Charm"],["i:charm","bonus",null,1],["i:charm","lasts",null,"scene"]],"reads":{"i:charm":["heal","living","price","stat","title","volume"]}}',2615753372,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',20,1,1.79905847344161653519e+09,'play',NULL,NULL,'|c17.0|i:charm|table|','{"kind":"Give","command":{"who":"c17.0","item":"Charm","count":2,"others":[]},"facts":[{"kind":"item","who":"c17.0","item":"Charm","change":2}],"events":[["c17.0","items",null,{"Charm":2}]],"reads":{"c17.0":["items","name","retired"],"table":["rules"],"i:charm":["living","title","volume"]}}',2068239609,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',21,1,1.79905847344561839104e+09,'play',NULL,NULL,'||','{"kind":"FreeRoll","command":{"expression":"4d6kh3","faces":[6,4,2,1],"source":"referee","who":null,"emote":""},"secret":true,"facts":[{"kind":"roll","expression":"4d6kh3","dice":[[4,1,6,[["kh",3]],0]],"source":"referee","faces":[6,4,2,1],"natural":12,"total":12,"working":"[6, 4, 2, (1)]"}]}',2637104814,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',22,1,1.79905847344959592819e+09,'play',NULL,NULL,'||','{"kind":"FreeRoll","command":{"expression":"d20","faces":[16],"source":"referee","who":null,"emote":""},"facts":[{"kind":"roll","expression":"d20","dice":[[1,1,20,[],0]],"source":"referee","faces":[16],"natural":16,"total":16,"working":"16"}]}',4128064563,NULL,23);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',23,1,1.7990584734539244175e+09,'correction',NULL,NULL,'||','{"kind":"Undo","command":{"entry":22},"voids":[22]}',960252954,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',24,1,1.79905847345788621902e+09,'play',NULL,NULL,'|ask|c17.0|i:charm|table|','{"kind":"Act","command":{"who":"c17.0","action":"check","target":null,"stat":"none","bonus":0,"inputs":{},"faces":[3,4],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c17.0","action":"check","faces":[3,4],"dice":[[2,1,6,[],0]],"natural":7,"total":7,"working":"[3, 4]","outcome":"partial success","meaning":"works in part, or with a small cost","source":"reported"}],"reads":{"c17.0":["boosts","items","name","retired","scene","stat for check","statuses"],"table":["options","rules"],"ask":["owes c17.0"],"i:charm":["lasts"]}}',1971461718,NULL,25);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',25,1,1.79905847346272969246e+09,'correction',NULL,NULL,'||','{"kind":"Amend","command":{"entry":24,"action":null,"target":null,"stat":null,"bonus":2,"inputs":{},"faces":null,"who":null},"voids":[24]}',596622726,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',26,1,1.79905847346272969246e+09,'play',NULL,NULL,'|ask|c17.0|i:charm|table|','{"kind":"Act","command":{"who":"c17.0","action":"check","target":null,"stat":"none","bonus":2,"inputs":{},"faces":[3,4],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c17.0","action":"check","faces":[3,4],"dice":[[2,1,6,[],0]],"natural":7,"total":9,"working":"[3, 4] +2","outcome":"partial success","meaning":"works in part, or with a small cost","source":"reported"}],"reads":{"c17.0":["boosts","items","name","retired","scene","statuses"],"table":["options","rules"],"ask":["owes c17.0"],"i:charm":["lasts"]},"replaces":24,"amendment":25}',1792515925,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',27,1,1.79905847346559429169e+09,'play',NULL,NULL,'|c17.0|','{"kind":"Retire","command":{"people":["c17.0"]},"events":[["c17.0","retired",null,true]],"reads":{"c17.0":["name","retired","scene"]}}',1251256042,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',28,1,1.79905847347117686272e+09,'notice',NULL,NULL,'|c15.0|','{"kind":"Command","facts":[{"kind":"erased"}],"events":[["c15.0","retired",null,true]]}',3842045350,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',29,1,1.79905847350998616219e+09,'play',NULL,NULL,'|c15.0|c17.0|c2.0|c3.0|s6|table|','{"kind":"NewSession","reads":{"table":["options","rules"],"c2.0":["retired","scene"],"c3.0":["retired","scene"],"c15.0":["retired"],"c17.0":["retired"],"s6":["type"]}}',2430854968,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',30,1,1.79905847351815700531e+09,'play',NULL,'s30','|c2.0|c3.0|s30|s6|table|','{"kind":"Start","command":{"type":"duel","groups":[["c3.0","c2.0"]],"options":{"first":"c3.0"},"place":null,"id":"s30"},"facts":[{"kind":"started","scene":"s30","type":"duel","members":["c3.0","c2.0"],"sides":{"c3.0":"c3.0","c2.0":"c2.0"},"tie":"reroll"},{"kind":"track","who":"c3.0","key":"hp","before":0,"after":10,"reset":true},{"kind":"status","who":"c3.0","key":"knocked_out","after":false},{"kind":"track","who":"c2.0","key":"hp","before":10,"after":12,"reset":true}],"events":[["s30","type",null,"duel"],["s30","rules",null,"6dd1f7ff05477e65"],["s30","members",null,["c3.0","c2.0"]],["s30","sides",null,{"c3.0":"c3.0","c2.0":"c2.0"}],["s30","options",null,{"critical_at":12,"first_to":3,"fresh_hp":true,"first":"c3.0"}],["s30","first",null,"c3.0"],["s30","turn",null,"exchange"],["c3.0","scene","s6","s30"],["c3.0","track hp",0,null],["c3.0","statuses",["knocked_out"],null],["c2.0","scene","s6","s30"],["c2.0","track hp",10,null]],"reads":{"table":["options","rules"],"c3.0":["name","npc","retired","scene","sheet","statuses","track hp"],"s6":["type"],"c2.0":["name","npc","retired","scene","sheet","statuses","track hp"],"s30":["gone","values"]}}',3410710867,NULL,NULL);
INSERT INTO "entries" VALUES('44c41b26e3c9f476',31,1,1.79905847352205729485e+09,'play','mbb676ea330e9','s30','|ask|c2.0|c3.0|s30|','{"kind":"Act","command":{"who":"c3.0","action":"attack","target":null,"stat":"BITTER","bonus":0,"inputs":{},"faces":[6,3],"source":"reported","emote":0,"aimed":false},"facts":[{"kind":"roll","who":"c3.0","action":"attack","stat":"BITTER","faces":[6,3],"dice":[[2,1,6,[],0]],"natural":9,"total":12,"working":"[6, 3]+3 BITTER","source":"reported"}],"events":[["s30","throws",null,{"c3.0":{"dice":[[6,1],[3,1]],"face":9,"highest":6,"lowest":3,"total":12,"stat":"BITTER","boosts":[]}}]],"reads":{"c3.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","statuses"],"s30":["done","first","gone","leads","members","options","rules","sides","throws","turn","type","values"],"ask":["owes c3.0"],"c2.0":["statuses"]}}',271350239,'["one more"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',1,1,1.79905847355752801895e+09,'play',NULL,NULL,'|table|','{"kind":"Adopt","command":{"digest":"d6448500606515ed","options":{}},"facts":[{"kind":"adopted","name":"Darkmoon''s Finest"}],"events":[["table","rules",null,"d6448500606515ed"]],"reads":{"table":["options","rules"]}}',3072042517,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',2,1,1.79905847356270456314e+09,'play',NULL,NULL,'|c2.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"STR":3,"AGI":1,"INT":-1,"CHA":-1},"who":"c2.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c2.0","created":true,"changes":{"STR":[null,3],"AGI":[null,1],"INT":[null,-1],"CHA":[null,-1]},"hp":5}],"events":[["c2.0","name",null,"2.0"],["c2.0","sheet",null,{"STR":3,"AGI":1,"INT":-1,"CHA":-1}]],"reads":{"table":["options","rules"],"c2.0":["scene","sheet","statuses","track hp"]}}',150346249,'["Bram"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',3,1,1.79905847356575751305e+09,'play',NULL,NULL,'|c3.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"INT":3,"AGI":1,"STR":-2},"who":"c3.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c3.0","created":true,"changes":{"INT":[null,3],"AGI":[null,1],"STR":[null,-2]},"hp":5}],"events":[["c3.0","name",null,"3.0"],["c3.0","sheet",null,{"INT":3,"AGI":1,"STR":-2}]],"reads":{"table":["options","rules"],"c3.0":["scene","sheet","statuses","track hp"]}}',2038240766,'["Lia"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',4,1,1.79905847356982684135e+09,'play',NULL,NULL,'|c4.0|c4.1|table|','{"kind":"Sheets","command":{"sheets":[{"name":0,"values":{"hp":2},"who":"c4.0","npc":true,"row":""},{"name":1,"values":{"hp":2},"who":"c4.1","npc":true,"row":""}],"retiring":[]},"facts":[{"kind":"sheet","who":"c4.0","created":true,"changes":{"hp":[null,2]},"hp":2},{"kind":"sheet","who":"c4.1","created":true,"changes":{"hp":[null,2]},"hp":2}],"events":[["c4.0","name",null,"4.0"],["c4.0","npc",null,true],["c4.0","sheet",null,{"hp":2}],["c4.1","name",null,"4.1"],["c4.1","npc",null,true],["c4.1","sheet",null,{"hp":2}]],"reads":{"table":["options","rules"],"c4.0":["scene","sheet","statuses","track hp"],"c4.1":["scene","sheet","statuses","track hp"]}}',2450947383,'["Gnoll 1","Gnoll 2"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',5,1,1.7990584735739710331e+09,'play',NULL,'s5','|c2.0|c3.0|c4.0|c4.1|s5|table|','{"kind":"Start","command":{"type":"encounter","groups":[["c2.0","c3.0"],["c4.0","c4.1"]],"options":{},"place":null,"id":"s5"},"facts":[{"kind":"started","scene":"s5","type":"encounter","members":["c2.0","c3.0","c4.0","c4.1"],"sides":{"c2.0":"party","c3.0":"party","c4.0":"enemy","c4.1":"enemy"}}],"events":[["s5","type",null,"encounter"],["s5","rules",null,"d6448500606515ed"],["s5","members",null,["c2.0","c3.0","c4.0","c4.1"]],["s5","sides",null,{"c2.0":"party","c3.0":"party","c4.0":"enemy","c4.1":"enemy"}],["s5","options",null,{"crits":"total","first":"party"}],["s5","first",null,"party"],["s5","turn",null,"players act"],["c2.0","scene",null,"s5"],["c3.0","scene",null,"s5"],["c4.0","scene",null,"s5"],["c4.1","scene",null,"s5"]],"reads":{"table":["options","rules"],"c2.0":["name","retired","scene","statuses"],"c3.0":["name","retired","scene","statuses"],"c4.0":["name","retired","scene","statuses"],"c4.1":["name","retired","scene","statuses"],"s5":["gone","values"]}}',2476474877,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',6,1,1.79905847357819581032e+09,'play',NULL,'s5','|ask|c2.0|c3.0|c4.0|c4.1|s5|','{"kind":"Act","command":{"who":"c2.0","action":"attack","target":"c4.0","stat":"STR","bonus":0,"inputs":{},"faces":[17],"source":"reported","emote":0,"aimed":false},"facts":[{"kind":"roll","who":"c2.0","action":"attack","stat":"STR","target":"c4.0","faces":[17],"dice":[[1,1,20,[],0]],"natural":17,"total":20,"working":"17+3 STR","outcome":"critical success","source":"reported"},{"kind":"track","who":"c4.0","key":"hp","before":2,"after":0},{"kind":"status","who":"c4.0","key":"down","after":true}],"events":[["c4.0","track hp",null,0],["c4.0","statuses",null,["down"]],["s5","leads",null,{"c2.0":{"action":"attack","turn":"players act","changes":[["c4.0","hp",-2]],"stat":"STR","target":"c4.0","inputs":{},"bonus":0,"boosts":[]}}],["s5","done",null,["c2.0"]],["c2.0","stat for attack",null,"STR"],["c2.0","target for attack",null,"c4.0"]],"reads":{"c2.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","statuses","target for attack"],"s5":["done","first","gone","leads","members","options","rules","sides","throws","turn","type","values"],"ask":["owes c2.0"],"c3.0":["statuses"],"c4.0":["npc","scene","sheet","statuses","track hp"],"c4.1":["statuses"]}}',1719219938,'["brings the hammer down"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',7,1,1.79905847357999300957e+09,'play',NULL,'s5','|ask|c2.0|c3.0|c4.0|c4.1|s5|','{"kind":"Act","command":{"who":"c3.0","action":"attack","target":"c4.1","stat":"INT","bonus":0,"inputs":{},"faces":[4],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c3.0","action":"attack","stat":"INT","target":"c4.1","faces":[4],"dice":[[1,1,20,[],0]],"natural":4,"total":7,"working":"4+3 INT","outcome":"failure","source":"reported"}],"events":[["s5","leads",{"c2.0":{"action":"attack","turn":"players act","changes":[["c4.0","hp",-2]],"stat":"STR","target":"c4.0","inputs":{},"bonus":0,"boosts":[]}},{"c2.0":{"action":"attack","turn":"players act","changes":[["c4.0","hp",-2]],"stat":"STR","target":"c4.0","inputs":{},"bonus":0,"boosts":[]},"c3.0":{"action":"attack","turn":"players act","changes":[],"stat":"INT","target":"c4.1","inputs":{},"bonus":0,"boosts":[]}}],["s5","done",["c2.0"],null],["s5","turn","players act","enemies act"],["c3.0","stat for attack",null,"INT"],["c3.0","target for attack",null,"c4.1"]],"reads":{"c3.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","stat for check","stat for defend","stat for heal","stat for pet","statuses","target for attack"],"s5":["done","first","gone","leads","members","options","rules","sides","throws","turn","type","values"],"ask":["owes c3.0"],"c4.0":["statuses"],"c4.1":["statuses"],"c2.0":["statuses"]}}',2903632479,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',8,1,1.79905847358633422852e+09,'play',NULL,'s5','|ask|c2.0|c3.0|c4.0|c4.1|s5|','{"kind":"Batch","command":{"acts":[{"who":"c4.1","action":"attack","target":"c3.0","stat":"STR","bonus":0,"inputs":{},"faces":[15],"source":"reported","emote":"","aimed":true}],"passed":[]},"facts":[{"kind":"roll","who":"c4.1","action":"attack","stat":"STR","target":"c3.0","faces":[15],"dice":[[1,1,20,[],0]],"natural":15,"total":15,"working":"15+0 STR","outcome":"success","source":"reported"},{"kind":"counter","who":"c3.0","key":"owes defend ","before":0,"after":1}],"events":[["s5","values",null,{"c3.0 owes defend ":1}],["s5","leads",{"c2.0":{"action":"attack","turn":"players act","changes":[["c4.0","hp",-2]],"stat":"STR","target":"c4.0","inputs":{},"bonus":0,"boosts":[]},"c3.0":{"action":"attack","turn":"players act","changes":[],"stat":"INT","target":"c4.1","inputs":{},"bonus":0,"boosts":[]}},{"c4.1":{"action":"attack","turn":"enemies act","changes":[["c3.0","owes defend ",1]],"stat":"STR","target":"c3.0","inputs":{},"bonus":0,"boosts":[]}}],["s5","turn","enemies act","players defend"],["c4.1","stat for attack",null,"STR"],["c4.1","target for attack",null,"c3.0"]],"reads":{"s5":["done","first","gone","leads","members","options","rules","sides","throws","turn","type","values"],"c4.0":["statuses"],"c4.1":["boosts","items","name","npc","retired","scene","sheet","stat for attack","statuses"],"ask":["owes c4.1"],"c3.0":["name","retired","statuses"],"c2.0":["statuses"]}}',1855388680,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',9,1,1.799058473590239048e+09,'play',NULL,'s5','|ask|c2.0|c3.0|c4.0|c4.1|s5|','{"kind":"Act","command":{"who":"c3.0","action":"defend","target":null,"stat":"AGI","bonus":0,"inputs":{},"faces":[6],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c3.0","action":"defend","stat":"AGI","faces":[6],"dice":[[1,1,20,[],0]],"natural":6,"total":7,"working":"6+1 AGI","outcome":"failure","source":"reported"},{"kind":"track","who":"c3.0","key":"hp","before":5,"after":4}],"events":[["c3.0","track hp",null,4],["c3.0","stat for defend",null,"AGI"],["s5","leads",{"c4.1":{"action":"attack","turn":"enemies act","changes":[["c3.0","owes defend ",1]],"stat":"STR","target":"c3.0","inputs":{},"bonus":0,"boosts":[]}},null],["s5","values",{"c3.0 owes defend ":1},null],["s5","round",null,2],["s5","turn","players defend","players act"]],"reads":{"c3.0":["boosts","items","name","npc","retired","scene","sheet","stat for defend","statuses","track hp"],"s5":["first","gone","leads","members","options","round","rules","sides","throws","turn","type","values"],"ask":["owes c3.0"],"c4.0":["statuses"],"c4.1":["statuses"],"c2.0":["statuses"]}}',13032020,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',10,1,1.79905847359447073936e+09,'play',NULL,'s5','|ask|c2.0|c3.0|c4.0|c4.1|s5|','{"kind":"Batch","command":{"acts":[{"who":"c2.0","action":"attack","target":"c4.1","stat":"STR","bonus":0,"inputs":{},"faces":[2],"source":"reported","emote":"","aimed":false},{"who":"c3.0","action":"attack","target":"c4.1","stat":"INT","bonus":0,"inputs":{},"faces":[12],"source":"reported","emote":"","aimed":false}],"passed":[]},"facts":[{"kind":"roll","who":"c2.0","action":"attack","stat":"STR","target":"c4.1","faces":[2],"dice":[[1,1,20,[],0]],"natural":2,"total":5,"working":"2+3 STR","outcome":"failure","source":"reported"},{"kind":"roll","who":"c3.0","action":"attack","stat":"INT","target":"c4.1","faces":[12],"dice":[[1,1,20,[],0]],"natural":12,"total":15,"working":"12+3 INT","outcome":"success","source":"reported"},{"kind":"track","who":"c4.1","key":"hp","before":2,"after":1}],"events":[["s5","leads",null,{"c2.0":{"action":"attack","turn":"players act","changes":[],"stat":"STR","target":"c4.1","inputs":{},"bonus":0,"boosts":[]},"c3.0":{"action":"attack","turn":"players act","changes":[["c4.1","hp",-1]],"stat":"INT","target":"c4.1","inputs":{},"bonus":0,"boosts":[]}}],["s5","turn","players act","enemies act"],["c2.0","target for attack","c4.0","c4.1"],["c4.1","track hp",null,1]],"reads":{"ask":["owes c2.0","owes c3.0","people"],"s5":["done","first","gone","leads","members","options","round","rules","sides","throws","turn","type","values"],"c2.0":["boosts","items","name","npc","plans","retired","scene","sheet","stat for attack","statuses","target for attack"],"c3.0":["boosts","items","name","npc","plans","retired","scene","sheet","stat for attack","statuses","target for attack"],"c4.0":["name","retired","statuses"],"c4.1":["name","npc","retired","scene","sheet","statuses","track hp"]}}',2641574865,NULL,11);
INSERT INTO "entries" VALUES('86a7aad66ff03961',11,1,1.79905847359848976135e+09,'correction',NULL,'s5','|c2.0|c4.1|s5|','{"kind":"Amend","command":{"entry":10,"action":null,"target":null,"stat":null,"bonus":null,"inputs":{},"faces":[12],"who":"c2.0"},"events":[["c4.1","track hp",1,null],["c2.0","target for attack","c4.1","c4.0"],["s5","turn","enemies act","players act"],["s5","leads",{"c2.0":{"action":"attack","turn":"players act","changes":[],"stat":"STR","target":"c4.1","inputs":{},"bonus":0,"boosts":[]},"c3.0":{"action":"attack","turn":"players act","changes":[["c4.1","hp",-1]],"stat":"INT","target":"c4.1","inputs":{},"bonus":0,"boosts":[]}},null]],"voids":[10]}',2393117824,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',12,1,1.79905847359848976135e+09,'play',NULL,'s5','|ask|c2.0|c3.0|c4.0|c4.1|s5|','{"kind":"Batch","command":{"acts":[{"who":"c2.0","action":"attack","target":"c4.1","stat":"STR","bonus":0,"inputs":{},"faces":[12],"source":"reported","emote":"","aimed":false},{"who":"c3.0","action":"attack","target":"c4.1","stat":"INT","bonus":0,"inputs":{},"faces":[12],"source":"reported","emote":"","aimed":false}],"passed":[]},"facts":[{"kind":"roll","who":"c2.0","action":"attack","stat":"STR","target":"c4.1","faces":[12],"dice":[[1,1,20,[],0]],"natural":12,"total":15,"working":"12+3 STR","outcome":"success","source":"reported"},{"kind":"track","who":"c4.1","key":"hp","before":2,"after":1},{"kind":"roll","who":"c3.0","action":"attack","stat":"INT","target":"c4.1","faces":[12],"dice":[[1,1,20,[],0]],"natural":12,"total":15,"working":"12+3 INT","outcome":"success","source":"reported"},{"kind":"track","who":"c4.1","key":"hp","before":1,"after":0},{"kind":"status","who":"c4.1","key":"down","after":true},{"kind":"ended","scene":"s5","type":"encounter","members":["c2.0","c3.0","c4.0","c4.1"],"sides":{"c2.0":"party","c3.0":"party","c4.0":"enemy","c4.1":"enemy"},"round":2,"score":{},"winner":"party","ending":"victory"}],"events":[["c4.1","track hp",null,0],["c4.1","statuses",null,["down"]],["c4.1","losses",null,1],["s5","type","encounter",null],["s5","rules","d6448500606515ed",null],["s5","members",["c2.0","c3.0","c4.0","c4.1"],null],["s5","sides",{"c2.0":"party","c3.0":"party","c4.0":"enemy","c4.1":"enemy"},null],["s5","options",{"crits":"total","first":"party"},null],["s5","first","party",null],["s5","turn","players act",null],["s5","round",2,null],["c2.0","target for attack","c4.0","c4.1"],["c2.0","wins",null,1],["c3.0","wins",null,1],["c4.0","losses",null,1]],"reads":{"c2.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","stat for check","stat for defend","stat for heal","stat for pet","statuses","target for attack","wins"],"s5":["done","first","gone","leads","members","options","place","round","rules","sides","throws","turn","type","values"],"ask":["owes c2.0","owes c3.0"],"c3.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","stat for check","stat for defend","stat for heal","stat for pet","statuses","target for attack","wins"],"c4.0":["boosts","losses","name","retired","statuses"],"c4.1":["boosts","losses","name","npc","retired","scene","sheet","statuses","track hp"]},"replaces":10,"amendment":11}',1393445471,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',13,1,1.79905847360605502129e+09,'play',NULL,NULL,'|ask|c3.0|s5|table|','{"kind":"Act","command":{"who":"c3.0","action":"heal","target":"c3.0","stat":"INT","bonus":0,"inputs":{},"faces":[13],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c3.0","action":"heal","stat":"INT","target":"c3.0","faces":[13],"dice":[[1,1,20,[],0]],"natural":13,"total":16,"working":"13+3 INT","outcome":"success","source":"reported"},{"kind":"track","who":"c3.0","key":"hp","before":4,"after":5}],"events":[["c3.0","track hp",4,null],["c3.0","stat for heal",null,"INT"],["c3.0","target for heal",null,"c3.0"]],"reads":{"c3.0":["boosts","items","name","npc","retired","scene","sheet","stat for heal","statuses","target for heal","track hp"],"s5":["type"],"table":["options","rules"],"ask":["owes c3.0"]}}',1636509289,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',14,1,1.79905847360975146294e+09,'play',NULL,NULL,'|ask|c2.0|c3.0|c4.0|c4.1|roll call|table|','{"kind":"Ask","command":{"action":"check","stat":"INT","people":["c2.0","c3.0"]},"events":[["ask","action",null,"check"],["ask","stat",null,"INT"],["ask","people",null,["c2.0","c3.0"]],["ask","owes c2.0",null,true],["ask","owes c3.0",null,true]],"reads":{"table":["rules"],"roll call":["here"],"c2.0":["name","npc","retired","sheet"],"c3.0":["name","npc","retired","sheet"],"c4.0":["npc","retired"],"c4.1":["npc","retired"]}}',1969965925,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',15,1,1.79905847361374211311e+09,'play',NULL,NULL,'|ask|c2.0|s5|table|','{"kind":"Act","command":{"who":"c2.0","action":"check","target":null,"stat":"INT","bonus":0,"inputs":{},"faces":[1],"source":"referee","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c2.0","action":"check","stat":"INT","faces":[1],"dice":[[1,1,20,[],0]],"natural":1,"total":0,"working":"1-1 INT","outcome":"critical failure","source":"referee"}],"events":[["ask","owes c2.0",true,null]],"reads":{"c2.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","stat for check","stat for defend","stat for heal","stat for pet","statuses"],"s5":["type"],"table":["options","rules"],"ask":["action","owes c2.0","secret","stat"]}}',1084170648,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',16,1,1.79905847361770057678e+09,'play',NULL,NULL,'|ask|c3.0|s5|table|','{"kind":"Act","command":{"who":"c3.0","action":"check","target":null,"stat":"INT","bonus":0,"inputs":{},"faces":[13],"source":"referee","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c3.0","action":"check","stat":"INT","faces":[13],"dice":[[1,1,20,[],0]],"natural":13,"total":16,"working":"13+3 INT","outcome":"success","source":"referee"}],"events":[["ask","owes c3.0",true,null]],"reads":{"c3.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","stat for check","stat for defend","stat for heal","stat for pet","statuses"],"s5":["type"],"table":["options","rules"],"ask":["action","owes c3.0","secret","stat"]}}',674602026,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',17,1,1.79905847362605905533e+09,'play',NULL,NULL,'|c17.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"STR":3,"AGI":1,"INT":-1,"CHA":-1},"who":"c17.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c17.0","created":true,"changes":{"STR":[null,3],"AGI":[null,1],"INT":[null,-1],"CHA":[null,-1]},"hp":5}],"events":[["c17.0","name",null,"17.0"],["c17.0","sheet",null,{"STR":3,"AGI":1,"INT":-1,"CHA":-1}]],"reads":{"table":["options","rules"],"c17.0":["scene","sheet","statuses","track hp"]}}',3183133204,'["(erased)"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',18,1,1.79905847362961030006e+09,'play',NULL,NULL,'||','{"kind":"Emote","command":{"who":"c17.0","emote":0}}',1432054810,'["(erased)"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',19,1,1.79905847363379359245e+09,'play',NULL,NULL,'|c19.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"STR":3,"AGI":1,"INT":-1,"CHA":-1},"who":"c19.0","npc":false,"row":""},"facts":[{"kind":"sheet","who":"c19.0","created":true,"changes":{"STR":[null,3],"AGI":[null,1],"INT":[null,-1],"CHA":[null,-1]},"hp":5}],"events":[["c19.0","name",null,"19.0"],["c19.0","sheet",null,{"STR":3,"AGI":1,"INT":-1,"CHA":-1}]],"reads":{"table":["options","rules"],"c19.0":["scene","sheet","statuses","track hp"]}}',1212382914,'["Zoe"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',20,1,1.79905847363762021065e+09,'play',NULL,NULL,'|c19.0|','{"kind":"Rename","command":{"who":"c19.0","name":0},"facts":[{"kind":"renamed","who":"c19.0","before":"19.0"}],"events":[["c19.0","name","19.0","20.0"]],"reads":{"c19.0":["name","retired"]}}',1091368335,'["Zo\u00eb"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',21,1,1.79905847364161968231e+09,'play',NULL,NULL,'|i:charm|','{"kind":"DefineItem","command":{"item":"Charm","values":{"bonus":"1","lasts":"scene"}},"facts":[{"kind":"defined","item":"Charm","properties":{"bonus":1,"stat":null,"lasts":"scene","heal":0,"price":null,"volume":0.0,"living":false}}],"events":[["i:charm","title",null,"Charm"],["i:charm","bonus",null,1],["i:charm","lasts",null,"scene"]],"reads":{"i:charm":["heal","living","price","stat","title","volume"]}}',2615753372,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',22,1,1.79905847364561223984e+09,'play',NULL,NULL,'|c19.0|i:charm|table|','{"kind":"Give","command":{"who":"c19.0","item":"Charm","count":2,"others":[]},"facts":[{"kind":"item","who":"c19.0","item":"Charm","change":2}],"events":[["c19.0","items",null,{"Charm":2}]],"reads":{"c19.0":["items","name","retired"],"table":["rules"],"i:charm":["living","title","volume"]}}',709685158,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',23,1,1.79905847364659404755e+09,'play',NULL,NULL,'||','{"kind":"FreeRoll","command":{"expression":"4d6kh3","faces":[4,5,1,6],"source":"referee","who":null,"emote":""},"secret":true,"facts":[{"kind":"roll","expression":"4d6kh3","dice":[[4,1,6,[["kh",3]],0]],"source":"referee","faces":[4,5,1,6],"natural":15,"total":15,"working":"[4, 5, (1), 6]"}]}',972967344,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',24,1,1.79905847365362668037e+09,'play',NULL,NULL,'||','{"kind":"FreeRoll","command":{"expression":"d20","faces":[15],"source":"referee","who":null,"emote":""},"facts":[{"kind":"roll","expression":"d20","dice":[[1,1,20,[],0]],"source":"referee","faces":[15],"natural":15,"total":15,"working":"15"}]}',3984475706,NULL,25);
INSERT INTO "entries" VALUES('86a7aad66ff03961',25,1,1.79905847366184449196e+09,'correction',NULL,NULL,'||','{"kind":"Undo","command":{"entry":24},"voids":[24]}',1847613772,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',26,1,1.79905847366587209702e+09,'play',NULL,NULL,'|ask|c19.0|i:charm|table|','{"kind":"Act","command":{"who":"c19.0","action":"check","target":null,"stat":"none","bonus":0,"inputs":{},"faces":[7],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c19.0","action":"check","faces":[7],"dice":[[1,1,20,[],0]],"natural":7,"total":7,"working":"7","outcome":"failure","source":"reported"}],"reads":{"c19.0":["boosts","items","name","retired","scene","stat for check","statuses"],"table":["options","rules"],"ask":["owes c19.0"],"i:charm":["lasts"]}}',1662170095,NULL,27);
INSERT INTO "entries" VALUES('86a7aad66ff03961',27,1,1.79905847367059421539e+09,'correction',NULL,NULL,'||','{"kind":"Amend","command":{"entry":26,"action":null,"target":null,"stat":null,"bonus":2,"inputs":{},"faces":null,"who":null},"voids":[26]}',2527830835,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',28,1,1.79905847367059421539e+09,'play',NULL,NULL,'|ask|c19.0|i:charm|table|','{"kind":"Act","command":{"who":"c19.0","action":"check","target":null,"stat":"none","bonus":2,"inputs":{},"faces":[7],"source":"reported","emote":"","aimed":false},"facts":[{"kind":"roll","who":"c19.0","action":"check","faces":[7],"dice":[[1,1,20,[],0]],"natural":7,"total":9,"working":"7 +2","outcome":"failure","source":"reported"}],"reads":{"c19.0":["boosts","items","name","retired","scene","statuses"],"table":["options","rules"],"ask":["owes c19.0"],"i:charm":["lasts"]},"replaces":26,"amendment":27}',2409917835,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',29,1,1.79905847367361044884e+09,'play',NULL,NULL,'|c19.0|','{"kind":"Retire","command":{"people":["c19.0"]},"events":[["c19.0","retired",null,true]],"reads":{"c19.0":["name","retired","scene"]}}',1857859480,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',30,1,1.79905847367920660973e+09,'notice',NULL,NULL,'|c17.0|','{"kind":"Command","facts":[{"kind":"erased"}],"events":[["c17.0","retired",null,true]]}',941146916,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',31,1,1.79905847372438144684e+09,'play',NULL,NULL,'|c31.0|c31.1|c31.10|c31.11|c31.12|c31.13|c31.14|c31.15|c31.16|c31.17|c31.18|c31.19|c31.2|c31.20|c31.21|c31.22|c31.23|c31.24|c31.25|c31.26|c31.27|c31.28|c31.29|c31.3|c31.30|c31.31|c31.32|c31.33|c31.4|c31.5|c31.6|c31.7|c31.8|c31.9|table|','{"kind":"Sheets","command":{"sheets":[{"name":0,"values":{"hp":1},"who":"c31.0","npc":true,"row":""},{"name":1,"values":{"hp":1},"who":"c31.1","npc":true,"row":""},{"name":2,"values":{"hp":1},"who":"c31.2","npc":true,"row":""},{"name":3,"values":{"hp":1},"who":"c31.3","npc":true,"row":""},{"name":4,"values":{"hp":1},"who":"c31.4","npc":true,"row":""},{"name":5,"values":{"hp":1},"who":"c31.5","npc":true,"row":""},{"name":6,"values":{"hp":1},"who":"c31.6","npc":true,"row":""},{"name":7,"values":{"hp":1},"who":"c31.7","npc":true,"row":""},{"name":8,"values":{"hp":1},"who":"c31.8","npc":true,"row":""},{"name":9,"values":{"hp":1},"who":"c31.9","npc":true,"row":""},{"name":10,"values":{"hp":1},"who":"c31.10","npc":true,"row":""},{"name":11,"values":{"hp":1},"who":"c31.11","npc":true,"row":""},{"name":12,"values":{"hp":1},"who":"c31.12","npc":true,"row":""},{"name":13,"values":{"hp":1},"who":"c31.13","npc":true,"row":""},{"name":14,"values":{"hp":1},"who":"c31.14","npc":true,"row":""},{"name":15,"values":{"hp":1},"who":"c31.15","npc":true,"row":""},{"name":16,"values":{"hp":1},"who":"c31.16","npc":true,"row":""},{"name":17,"values":{"hp":1},"who":"c31.17","npc":true,"row":""},{"name":18,"values":{"hp":1},"who":"c31.18","npc":true,"row":""},{"name":19,"values":{"hp":1},"who":"c31.19","npc":true,"row":""},{"name":20,"values":{"hp":1},"who":"c31.20","npc":true,"row":""},{"name":21,"values":{"hp":1},"who":"c31.21","npc":true,"row":""},{"name":22,"values":{"hp":1},"who":"c31.22","npc":true,"row":""},{"name":23,"values":{"hp":1},"who":"c31.23","npc":true,"row":""},{"name":24,"values":{"hp":1},"who":"c31.24","npc":true,"row":""},{"name":25,"values":{"hp":1},"who":"c31.25","npc":true,"row":""},{"name":26,"values":{"hp":1},"who":"c31.26","npc":true,"row":""},{"name":27,"values":{"hp":1},"who":"c31.27","npc":true,"row":""},{"name":28,"values":{"hp":1},"who":"c31.28","npc":true,"row":""},{"name":29,"values":{"hp":1},"who":"c31.29","npc":true,"row":""},{"name":30,"values":{"hp":1},"who":"c31.30","npc":true,"row":""},{"name":31,"values":{"hp":1},"who":"c31.31","npc":true,"row":""},{"name":32,"values":{"hp":1},"who":"c31.32","npc":true,"row":""},{"name":33,"values":{"hp":1},"who":"c31.33","npc":true,"row":""}],"retiring":[]},"facts":[{"kind":"sheet","who":"c31.0","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.1","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.2","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.3","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.4","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.5","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.6","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.7","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.8","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.9","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.10","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.11","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.12","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.13","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.14","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.15","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.16","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.17","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.18","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.19","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.20","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.21","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.22","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.23","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.24","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.25","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.26","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.27","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.28","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.29","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.30","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.31","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.32","created":true,"changes":{"hp":[null,1]},"hp":1},{"kind":"sheet","who":"c31.33","created":true,"changes":{"hp":[null,1]},"hp":1}],"events":[["c31.0","name",null,"31.0"],["c31.0","npc",null,true],["c31.0","sheet",null,{"hp":1}],["c31.1","name",null,"31.1"],["c31.1","npc",null,true],["c31.1","sheet",null,{"hp":1}],["c31.2","name",null,"31.2"],["c31.2","npc",null,true],["c31.2","sheet",null,{"hp":1}],["c31.3","name",null,"31.3"],["c31.3","npc",null,true],["c31.3","sheet",null,{"hp":1}],["c31.4","name",null,"31.4"],["c31.4","npc",null,true],["c31.4","sheet",null,{"hp":1}],["c31.5","name",null,"31.5"],["c31.5","npc",null,true],["c31.5","sheet",null,{"hp":1}],["c31.6","name",null,"31.6"],["c31.6","npc",null,true],["c31.6","sheet",null,{"hp":1}],["c31.7","name",null,"31.7"],["c31.7","npc",null,true],["c31.7","sheet",null,{"hp":1}],["c31.8","name",null,"31.8"],["c31.8","npc",null,true],["c31.8","sheet",null,{"hp":1}],["c31.9","name",null,"31.9"],["c31.9","npc",null,true],["c31.9","sheet",null,{"hp":1}],["c31.10","name",null,"31.10"],["c31.10","npc",null,true],["c31.10","sheet",null,{"hp":1}],["c31.11","name",null,"31.11"],["c31.11","npc",null,true],["c31.11","sheet",null,{"hp":1}],["c31.12","name",null,"31.12"],["c31.12","npc",null,true],["c31.12","sheet",null,{"hp":1}],["c31.13","name",null,"31.13"],["c31.13","npc",null,true],["c31.13","sheet",null,{"hp":1}],["c31.14","name",null,"31.14"],["c31.14","npc",null,true],["c31.14","sheet",null,{"hp":1}],["c31.15","name",null,"31.15"],["c31.15","npc",null,true],["c31.15","sheet",null,{"hp":1}],["c31.16","name",null,"31.16"],["c31.16","npc",null,true],["c31.16","sheet",null,{"hp":1}],["c31.17","name",null,"31.17"],["c31.17","npc",null,true],["c31.17","sheet",null,{"hp":1}],["c31.18","name",null,"31.18"],["c31.18","npc",null,true],["c31.18","sheet",null,{"hp":1}],["c31.19","name",null,"31.19"],["c31.19","npc",null,true],["c31.19","sheet",null,{"hp":1}],["c31.20","name",null,"31.20"],["c31.20","npc",null,true],["c31.20","sheet",null,{"hp":1}],["c31.21","name",null,"31.21"],["c31.21","npc",null,true],["c31.21","sheet",null,{"hp":1}],["c31.22","name",null,"31.22"],["c31.22","npc",null,true],["c31.22","sheet",null,{"hp":1}],["c31.23","name",null,"31.23"],["c31.23","npc",null,true],["c31.23","sheet",null,{"hp":1}],["c31.24","name",null,"31.24"],["c31.24","npc",null,true],["c31.24","sheet",null,{"hp":1}],["c31.25","name",null,"31.25"],["c31.25","npc",null,true],["c31.25","sheet",null,{"hp":1}],["c31.26","name",null,"31.26"],["c31.26","npc",null,true],["c31.26","sheet",null,{"hp":1}],["c31.27","name",null,"31.27"],["c31.27","npc",null,true],["c31.27","sheet",null,{"hp":1}],["c31.28","name",null,"31.28"],["c31.28","npc",null,true],["c31.28","sheet",null,{"hp":1}],["c31.29","name",null,"31.29"],["c31.29","npc",null,true],["c31.29","sheet",null,{"hp":1}],["c31.30","name",null,"31.30"],["c31.30","npc",null,true],["c31.30","sheet",null,{"hp":1}],["c31.31","name",null,"31.31"],["c31.31","npc",null,true],["c31.31","sheet",null,{"hp":1}],["c31.32","name",null,"31.32"],["c31.32","npc",null,true],["c31.32","sheet",null,{"hp":1}],["c31.33","name",null,"31.33"],["c31.33","npc",null,true],["c31.33","sheet",null,{"hp":1}]],"reads":{"table":["options","rules"],"c31.0":["scene","sheet","statuses","track hp"],"c31.1":["scene","sheet","statuses","track hp"],"c31.2":["scene","sheet","statuses","track hp"],"c31.3":["scene","sheet","statuses","track hp"],"c31.4":["scene","sheet","statuses","track hp"],"c31.5":["scene","sheet","statuses","track hp"],"c31.6":["scene","sheet","statuses","track hp"],"c31.7":["scene","sheet","statuses","track hp"],"c31.8":["scene","sheet","statuses","track hp"],"c31.9":["scene","sheet","statuses","track hp"],"c31.10":["scene","sheet","statuses","track hp"],"c31.11":["scene","sheet","statuses","track hp"],"c31.12":["scene","sheet","statuses","track hp"],"c31.13":["scene","sheet","statuses","track hp"],"c31.14":["scene","sheet","statuses","track hp"],"c31.15":["scene","sheet","statuses","track hp"],"c31.16":["scene","sheet","statuses","track hp"],"c31.17":["scene","sheet","statuses","track hp"],"c31.18":["scene","sheet","statuses","track hp"],"c31.19":["scene","sheet","statuses","track hp"],"c31.20":["scene","sheet","statuses","track hp"],"c31.21":["scene","sheet","statuses","track hp"],"c31.22":["scene","sheet","statuses","track hp"],"c31.23":["scene","sheet","statuses","track hp"],"c31.24":["scene","sheet","statuses","track hp"],"c31.25":["scene","sheet","statuses","track hp"],"c31.26":["scene","sheet","statuses","track hp"],"c31.27":["scene","sheet","statuses","track hp"],"c31.28":["scene","sheet","statuses","track hp"],"c31.29":["scene","sheet","statuses","track hp"],"c31.30":["scene","sheet","statuses","track hp"],"c31.31":["scene","sheet","statuses","track hp"],"c31.32":["scene","sheet","statuses","track hp"],"c31.33":["scene","sheet","statuses","track hp"]}}',3894931730,'["Rat 1","Rat 2","Rat 3","Rat 4","Rat 5","Rat 6","Rat 7","Rat 8","Rat 9","Rat 10","Rat 11","Rat 12","Rat 13","Rat 14","Rat 15","Rat 16","Rat 17","Rat 18","Rat 19","Rat 20","Rat 21","Rat 22","Rat 23","Rat 24","Rat 25","Rat 26","Rat 27","Rat 28","Rat 29","Rat 30","Rat 31","Rat 32","Rat 33","Rat 34"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',32,1,1.79905847373789262772e+09,'play',NULL,NULL,'|c31.0|c31.1|c31.10|c31.11|c31.12|c31.13|c31.14|c31.15|c31.16|c31.17|c31.18|c31.19|c31.2|c31.20|c31.21|c31.22|c31.23|c31.24|c31.25|c31.26|c31.27|c31.28|c31.29|c31.3|c31.30|c31.31|c31.32|c31.33|c31.4|c31.5|c31.6|c31.7|c31.8|c31.9|','{"kind":"Retire","command":{"people":["c31.0","c31.1","c31.2","c31.3","c31.4","c31.5","c31.6","c31.7","c31.8","c31.9","c31.10","c31.11","c31.12","c31.13","c31.14","c31.15","c31.16","c31.17","c31.18","c31.19","c31.20","c31.21","c31.22","c31.23","c31.24","c31.25","c31.26","c31.27","c31.28","c31.29","c31.30","c31.31","c31.32","c31.33"]},"events":[["c31.0","retired",null,true],["c31.1","retired",null,true],["c31.2","retired",null,true],["c31.3","retired",null,true],["c31.4","retired",null,true],["c31.5","retired",null,true],["c31.6","retired",null,true],["c31.7","retired",null,true],["c31.8","retired",null,true],["c31.9","retired",null,true],["c31.10","retired",null,true],["c31.11","retired",null,true],["c31.12","retired",null,true],["c31.13","retired",null,true],["c31.14","retired",null,true],["c31.15","retired",null,true],["c31.16","retired",null,true],["c31.17","retired",null,true],["c31.18","retired",null,true],["c31.19","retired",null,true],["c31.20","retired",null,true],["c31.21","retired",null,true],["c31.22","retired",null,true],["c31.23","retired",null,true],["c31.24","retired",null,true],["c31.25","retired",null,true],["c31.26","retired",null,true],["c31.27","retired",null,true],["c31.28","retired",null,true],["c31.29","retired",null,true],["c31.30","retired",null,true],["c31.31","retired",null,true],["c31.32","retired",null,true],["c31.33","retired",null,true]],"reads":{"c31.0":["name","retired","scene"],"c31.1":["name","retired","scene"],"c31.2":["name","retired","scene"],"c31.3":["name","retired","scene"],"c31.4":["name","retired","scene"],"c31.5":["name","retired","scene"],"c31.6":["name","retired","scene"],"c31.7":["name","retired","scene"],"c31.8":["name","retired","scene"],"c31.9":["name","retired","scene"],"c31.10":["name","retired","scene"],"c31.11":["name","retired","scene"],"c31.12":["name","retired","scene"],"c31.13":["name","retired","scene"],"c31.14":["name","retired","scene"],"c31.15":["name","retired","scene"],"c31.16":["name","retired","scene"],"c31.17":["name","retired","scene"],"c31.18":["name","retired","scene"],"c31.19":["name","retired","scene"],"c31.20":["name","retired","scene"],"c31.21":["name","retired","scene"],"c31.22":["name","retired","scene"],"c31.23":["name","retired","scene"],"c31.24":["name","retired","scene"],"c31.25":["name","retired","scene"],"c31.26":["name","retired","scene"],"c31.27":["name","retired","scene"],"c31.28":["name","retired","scene"],"c31.29":["name","retired","scene"],"c31.30":["name","retired","scene"],"c31.31":["name","retired","scene"],"c31.32":["name","retired","scene"],"c31.33":["name","retired","scene"]}}',510885862,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',33,1,1.79905847374183750153e+09,'play',NULL,NULL,'|ask|c17.0|c19.0|c2.0|c3.0|c31.0|c31.1|c31.10|c31.11|c31.12|c31.13|c31.14|c31.15|c31.16|c31.17|c31.18|c31.19|c31.2|c31.20|c31.21|c31.22|c31.23|c31.24|c31.25|c31.26|c31.27|c31.28|c31.29|c31.3|c31.30|c31.31|c31.32|c31.33|c31.4|c31.5|c31.6|c31.7|c31.8|c31.9|c4.0|c4.1|s5|table|','{"kind":"NewSession","events":[["c4.0","retired",null,true],["ask","action","check",null],["ask","stat","INT",null],["ask","people",["c2.0","c3.0"],null]],"reads":{"table":["options","rules"],"c4.0":["name","retired","scene","statuses"],"s5":["type"],"c4.1":["retired","scene","statuses"],"c2.0":["npc","retired","scene","sheet","statuses","track hp"],"c3.0":["npc","retired","scene","sheet","statuses","track hp"],"c17.0":["retired"],"c19.0":["retired"],"c31.0":["retired"],"c31.1":["retired"],"c31.2":["retired"],"c31.3":["retired"],"c31.4":["retired"],"c31.5":["retired"],"c31.6":["retired"],"c31.7":["retired"],"c31.8":["retired"],"c31.9":["retired"],"c31.10":["retired"],"c31.11":["retired"],"c31.12":["retired"],"c31.13":["retired"],"c31.14":["retired"],"c31.15":["retired"],"c31.16":["retired"],"c31.17":["retired"],"c31.18":["retired"],"c31.19":["retired"],"c31.20":["retired"],"c31.21":["retired"],"c31.22":["retired"],"c31.23":["retired"],"c31.24":["retired"],"c31.25":["retired"],"c31.26":["retired"],"c31.27":["retired"],"c31.28":["retired"],"c31.29":["retired"],"c31.30":["retired"],"c31.31":["retired"],"c31.32":["retired"],"c31.33":["retired"]}}',2004650684,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',34,1,1.79905847374573898315e+09,'play',NULL,NULL,'|c34.0|table|','{"kind":"Sheet","command":{"name":0,"values":{"hp":9},"who":"c34.0","npc":true,"row":""},"facts":[{"kind":"sheet","who":"c34.0","created":true,"changes":{"hp":[null,9]},"hp":9}],"events":[["c34.0","name",null,"34.0"],["c34.0","npc",null,true],["c34.0","sheet",null,{"hp":9}]],"reads":{"table":["options","rules"],"c34.0":["scene","sheet","statuses","track hp"]}}',157649847,'["Ogre"]',NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',35,1,1.7990584737545902729e+09,'play',NULL,NULL,'|c34.0|','{"kind":"Reveal","command":{"people":["c34.0"]},"events":[["c34.0","revealed",null,true]],"reads":{"c34.0":["name","npc","retired"]}}',798654510,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',36,1,1.79905847375797057152e+09,'play',NULL,'s36','|c2.0|c3.0|c34.0|s36|s5|table|','{"kind":"Start","command":{"type":"encounter","groups":[["c2.0","c3.0"],["c34.0"]],"options":{},"place":null,"id":"s36"},"facts":[{"kind":"started","scene":"s36","type":"encounter","members":["c2.0","c3.0","c34.0"],"sides":{"c2.0":"party","c3.0":"party","c34.0":"enemy"}}],"events":[["s36","type",null,"encounter"],["s36","rules",null,"d6448500606515ed"],["s36","members",null,["c2.0","c3.0","c34.0"]],["s36","sides",null,{"c2.0":"party","c3.0":"party","c34.0":"enemy"}],["s36","options",null,{"crits":"total","first":"party"}],["s36","first",null,"party"],["s36","turn",null,"players act"],["c2.0","scene","s5","s36"],["c3.0","scene","s5","s36"],["c34.0","scene",null,"s36"]],"reads":{"table":["options","rules"],"c2.0":["name","retired","scene","statuses"],"s5":["type"],"c3.0":["name","retired","scene","statuses"],"c34.0":["name","retired","scene","statuses"],"s36":["gone","values"]}}',50180212,NULL,NULL);
INSERT INTO "entries" VALUES('86a7aad66ff03961',37,1,1.7990584737623155117e+09,'play','m4cb8db3f467e','s36','|ask|c2.0|c3.0|c34.0|c4.1|s36|','{"kind":"Act","command":{"who":"c2.0","action":"attack","target":"c34.0","stat":"STR","bonus":0,"inputs":{},"faces":[13],"source":"reported","emote":0,"aimed":false},"facts":[{"kind":"roll","who":"c2.0","action":"attack","stat":"STR","target":"c34.0","faces":[13],"dice":[[1,1,20,[],0]],"natural":13,"total":16,"working":"13+3 STR","outcome":"success","source":"reported"},{"kind":"track","who":"c34.0","key":"hp","before":9,"after":8}],"events":[["c34.0","track hp",null,8],["s36","leads",null,{"c2.0":{"action":"attack","turn":"players act","changes":[["c34.0","hp",-1]],"stat":"STR","target":"c34.0","inputs":{},"bonus":0,"boosts":[]}}],["s36","done",null,["c2.0"]],["c2.0","target for attack","c4.1","c34.0"]],"reads":{"c2.0":["boosts","items","name","npc","retired","scene","sheet","stat for attack","statuses","target for attack"],"s36":["done","first","gone","leads","members","options","rules","sides","throws","turn","type","values"],"ask":["owes c2.0"],"c3.0":["statuses"],"c4.1":["name","retired","statuses"],"c34.0":["name","npc","scene","sheet","statuses","track hp"]}}',3505833887,'["one more"]',NULL);
CREATE TABLE finished_scenes (
	table_id VARCHAR NOT NULL, 
	scene VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	place VARCHAR, 
	summary TEXT NOT NULL, 
	PRIMARY KEY (table_id, scene, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "finished_scenes" VALUES('97b86e40fd3460b8','s8',12,NULL,'{"kind":"ended","scene":"s8","type":"combat","members":["c2.0","c3.0"],"sides":{"c2.0":"c2.0","c3.0":"c3.0"},"round":2,"score":{"c2.0":2,"c3.0":1},"winner":"c2.0","ending":"wounded","meaning":"most points came from attacks"}');
INSERT INTO "finished_scenes" VALUES('97b86e40fd3460b8','s29',30,NULL,'{"kind":"ended","scene":"s29","type":"combat","members":["c2.0","c3.0"],"sides":{"c2.0":"c2.0","c3.0":"c3.0"},"round":1,"score":{"c2.0":0,"c3.0":0},"winner":"c2.0","ending":"concession"}');
INSERT INTO "finished_scenes" VALUES('44c41b26e3c9f476','s6',13,NULL,'{"kind":"ended","scene":"s6","type":"duel","members":["c2.0","c3.0"],"sides":{"c2.0":"c2.0","c3.0":"c3.0"},"round":4,"score":{"c2.0":3,"c3.0":1},"winner":"c2.0","ending":"knockout"}');
INSERT INTO "finished_scenes" VALUES('86a7aad66ff03961','s5',12,NULL,'{"kind":"ended","scene":"s5","type":"encounter","members":["c2.0","c3.0","c4.0","c4.1"],"sides":{"c2.0":"party","c3.0":"party","c4.0":"enemy","c4.1":"enemy"},"round":2,"score":{},"winner":"party","ending":"victory"}');
CREATE TABLE members (
	table_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	account VARCHAR, 
	key_hash VARCHAR, 
	revoked BOOLEAN NOT NULL, 
	PRIMARY KEY (table_id, id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	UNIQUE (key_hash)
);
INSERT INTO "members" VALUES('97b86e40fd3460b8','m28266296878d','gm','Host',NULL,'cefe03d7f0b9b9720154a72e96a5d57ae41b158338580347e841a6fea1b13e73',0);
INSERT INTO "members" VALUES('44c41b26e3c9f476','mbb676ea330e9','gm','Host',NULL,'bed88cc1ab4984ec6a3c63c1a3abdc7964725a5547c947ec971546c11aeec0eb',0);
INSERT INTO "members" VALUES('86a7aad66ff03961','m4cb8db3f467e','gm','Host',NULL,'6d5bab7cff58e2c8b6f3e45f269f24f78bcf8928d64c2da886db060e444b2b60',0);
CREATE TABLE names (
	table_id VARCHAR NOT NULL, 
	reference VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	who VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	PRIMARY KEY (table_id, reference), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "names" VALUES('97b86e40fd3460b8','2.0',2,'c2.0','Mara');
INSERT INTO "names" VALUES('97b86e40fd3460b8','3.0',3,'c3.0','Tor');
INSERT INTO "names" VALUES('97b86e40fd3460b8','15.0',15,'c15.0','(erased)');
INSERT INTO "names" VALUES('97b86e40fd3460b8','17.0',17,'c17.0','Zoe');
INSERT INTO "names" VALUES('97b86e40fd3460b8','18.0',18,'c17.0','Zoë');
INSERT INTO "names" VALUES('44c41b26e3c9f476','2.0',2,'c2.0','Ash');
INSERT INTO "names" VALUES('44c41b26e3c9f476','3.0',3,'c3.0','Bo');
INSERT INTO "names" VALUES('44c41b26e3c9f476','15.0',15,'c15.0','(erased)');
INSERT INTO "names" VALUES('44c41b26e3c9f476','17.0',17,'c17.0','Zoe');
INSERT INTO "names" VALUES('44c41b26e3c9f476','18.0',18,'c17.0','Zoë');
INSERT INTO "names" VALUES('86a7aad66ff03961','2.0',2,'c2.0','Bram');
INSERT INTO "names" VALUES('86a7aad66ff03961','3.0',3,'c3.0','Lia');
INSERT INTO "names" VALUES('86a7aad66ff03961','4.0',4,'c4.0','Gnoll 1');
INSERT INTO "names" VALUES('86a7aad66ff03961','4.1',4,'c4.1','Gnoll 2');
INSERT INTO "names" VALUES('86a7aad66ff03961','17.0',17,'c17.0','(erased)');
INSERT INTO "names" VALUES('86a7aad66ff03961','19.0',19,'c19.0','Zoe');
INSERT INTO "names" VALUES('86a7aad66ff03961','20.0',20,'c19.0','Zoë');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.0',31,'c31.0','Rat 1');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.1',31,'c31.1','Rat 2');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.2',31,'c31.2','Rat 3');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.3',31,'c31.3','Rat 4');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.4',31,'c31.4','Rat 5');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.5',31,'c31.5','Rat 6');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.6',31,'c31.6','Rat 7');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.7',31,'c31.7','Rat 8');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.8',31,'c31.8','Rat 9');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.9',31,'c31.9','Rat 10');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.10',31,'c31.10','Rat 11');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.11',31,'c31.11','Rat 12');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.12',31,'c31.12','Rat 13');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.13',31,'c31.13','Rat 14');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.14',31,'c31.14','Rat 15');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.15',31,'c31.15','Rat 16');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.16',31,'c31.16','Rat 17');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.17',31,'c31.17','Rat 18');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.18',31,'c31.18','Rat 19');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.19',31,'c31.19','Rat 20');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.20',31,'c31.20','Rat 21');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.21',31,'c31.21','Rat 22');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.22',31,'c31.22','Rat 23');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.23',31,'c31.23','Rat 24');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.24',31,'c31.24','Rat 25');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.25',31,'c31.25','Rat 26');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.26',31,'c31.26','Rat 27');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.27',31,'c31.27','Rat 28');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.28',31,'c31.28','Rat 29');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.29',31,'c31.29','Rat 30');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.30',31,'c31.30','Rat 31');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.31',31,'c31.31','Rat 32');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.32',31,'c31.32','Rat 33');
INSERT INTO "names" VALUES('86a7aad66ff03961','31.33',31,'c31.33','Rat 34');
INSERT INTO "names" VALUES('86a7aad66ff03961','34.0',34,'c34.0','Ogre');
CREATE TABLE notes (
	topic VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	table_id VARCHAR, 
	value TEXT NOT NULL, 
	due DOUBLE, 
	PRIMARY KEY (topic, "key"), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "notes" VALUES('chat setup','97b86e40fd3460b8','97b86e40fd3460b8','{"patterns":[],"links":{}}',NULL);
INSERT INTO "notes" VALUES('chat rolls','97b86e40fd3460b8','97b86e40fd3460b8','{"history":[],"listed":[],"paste":1,"last_number":0}',NULL);
INSERT INTO "notes" VALUES('chat setup','44c41b26e3c9f476','44c41b26e3c9f476','{"patterns":[],"links":{}}',NULL);
INSERT INTO "notes" VALUES('chat rolls','44c41b26e3c9f476','44c41b26e3c9f476','{"history":[],"listed":[],"paste":1,"last_number":0}',NULL);
INSERT INTO "notes" VALUES('chat setup','86a7aad66ff03961','86a7aad66ff03961','{"patterns":[],"links":{}}',NULL);
INSERT INTO "notes" VALUES('chat rolls','86a7aad66ff03961','86a7aad66ff03961','{"history":[],"listed":[],"paste":1,"last_number":0}',NULL);
CREATE TABLE retired (
	table_id VARCHAR NOT NULL, 
	who VARCHAR NOT NULL, 
	body TEXT NOT NULL, 
	checksum BIGINT NOT NULL, 
	PRIMARY KEY (table_id, who), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "retired" VALUES('97b86e40fd3460b8','c17.0','{"name":"18.0","sheet":{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8},"items":{"Charm":2},"retired":true}',2024491574);
INSERT INTO "retired" VALUES('97b86e40fd3460b8','c15.0','{"name":"15.0","sheet":{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8},"retired":true}',4017943883);
INSERT INTO "retired" VALUES('44c41b26e3c9f476','c17.0','{"name":"18.0","sheet":{"SPICE":2,"SALTY":1,"SWEET":1},"items":{"Charm":2},"retired":true}',2810235238);
INSERT INTO "retired" VALUES('44c41b26e3c9f476','c15.0','{"name":"15.0","sheet":{"SPICE":2,"SALTY":1,"SWEET":1},"retired":true}',1435404716);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c19.0','{"name":"20.0","sheet":{"STR":3,"AGI":1,"INT":-1,"CHA":-1},"items":{"Charm":2},"retired":true}',2012944026);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c17.0','{"name":"17.0","sheet":{"STR":3,"AGI":1,"INT":-1,"CHA":-1},"retired":true}',1811928233);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.4','{"name":"31.4","npc":true,"sheet":{"hp":1},"retired":true}',1578574857);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.8','{"name":"31.8","npc":true,"sheet":{"hp":1},"retired":true}',854498334);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.3','{"name":"31.3","npc":true,"sheet":{"hp":1},"retired":true}',4196065457);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.5','{"name":"31.5","npc":true,"sheet":{"hp":1},"retired":true}',568246170);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.21','{"name":"31.21","npc":true,"sheet":{"hp":1},"retired":true}',2913167933);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.0','{"name":"31.0","npc":true,"sheet":{"hp":1},"retired":true}',2051034116);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.2','{"name":"31.2","npc":true,"sheet":{"hp":1},"retired":true}',2245229346);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.22','{"name":"31.22","npc":true,"sheet":{"hp":1},"retired":true}',771344008);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.28','{"name":"31.28","npc":true,"sheet":{"hp":1},"retired":true}',2596544948);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.25','{"name":"31.25","npc":true,"sheet":{"hp":1},"retired":true}',2314469936);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.14','{"name":"31.14","npc":true,"sheet":{"hp":1},"retired":true}',1303806988);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.30','{"name":"31.30","npc":true,"sheet":{"hp":1},"retired":true}',3138648779);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.19','{"name":"31.19","npc":true,"sheet":{"hp":1},"retired":true}',1585883016);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.32','{"name":"31.32","npc":true,"sheet":{"hp":1},"retired":true}',1149292013);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.17','{"name":"31.17","npc":true,"sheet":{"hp":1},"retired":true}',3454806201);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.18','{"name":"31.18","npc":true,"sheet":{"hp":1},"retired":true}',558840859);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.7','{"name":"31.7","npc":true,"sheet":{"hp":1},"retired":true}',3729623228);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.13','{"name":"31.13","npc":true,"sheet":{"hp":1},"retired":true}',3921363124);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.27','{"name":"31.27","npc":true,"sheet":{"hp":1},"retired":true}',1986475286);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.10','{"name":"31.10","npc":true,"sheet":{"hp":1},"retired":true}',1776413697);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.11','{"name":"31.11","npc":true,"sheet":{"hp":1},"retired":true}',371750802);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.31','{"name":"31.31","npc":true,"sheet":{"hp":1},"retired":true}',3302646104);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.15','{"name":"31.15","npc":true,"sheet":{"hp":1},"retired":true}',847191967);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.9','{"name":"31.9","npc":true,"sheet":{"hp":1},"retired":true}',1294403469);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.26','{"name":"31.26","npc":true,"sheet":{"hp":1},"retired":true}',162442885);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.33','{"name":"31.33","npc":true,"sheet":{"hp":1},"retired":true}',994662014);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.6','{"name":"31.6","npc":true,"sheet":{"hp":1},"retired":true}',2709787439);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.23','{"name":"31.23","npc":true,"sheet":{"hp":1},"retired":true}',1378901275);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.1','{"name":"31.1","npc":true,"sheet":{"hp":1},"retired":true}',92919703);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.29','{"name":"31.29","npc":true,"sheet":{"hp":1},"retired":true}',3842882087);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.12','{"name":"31.12","npc":true,"sheet":{"hp":1},"retired":true}',2524109607);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.16','{"name":"31.16","npc":true,"sheet":{"hp":1},"retired":true}',2988815146);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.24','{"name":"31.24","npc":true,"sheet":{"hp":1},"retired":true}',4131232163);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c31.20','{"name":"31.20","npc":true,"sheet":{"hp":1},"retired":true}',3530224046);
INSERT INTO "retired" VALUES('86a7aad66ff03961','c4.0','{"name":"4.0","npc":true,"sheet":{"hp":2},"scene":"s5","track hp":0,"statuses":["down"],"losses":1,"retired":true}',3462602409);
CREATE TABLE rulebooks (
	table_id VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	source TEXT NOT NULL, 
	document TEXT NOT NULL, 
	origin VARCHAR, 
	PRIMARY KEY (table_id, digest), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "rulebooks" VALUES('97b86e40fd3460b8','b3e577914aa907ec','# DS20, from the MassiveCraft Minecraft server.
# "advice" is the community''s guidance. "rulings" are Rollwright''s, made where their text is silent or unclear.

name = "DS20"
about = "The Dead Simple system: d20 plus half a skill, higher total wins. No GM, no criticals, no hit points."
gm = false
advice = [
  "Fun comes before realism: any skill may oppose any other, and one made for the job is always allowed.",
  "Settle disputes leniently. Only the opposed roll is fixed; the scenes are suggestions, so invent more.",
  "Give a tie to the result that is best for everyone. If unsure, reroll.",
  "Do not mix DS20 in one scene with an ability''s own dice or hard counters, such as a stealth threshold.",
  "Abilities that use no skill points are best played without DS20.",
]
rulings = [
  "Advice warns and never blocks. Rolls within an exchange may come in any order.",
  "Nobody dies or forfeits on a timer, and the referee never writes an emote.",
]

[sheet]
noun = "skill"
open = true                    # players may add skills of their own
modifier = "ceil(points / 2)"  # half the points, rounded up
min = 0
advice = ["Sorcery uses half the points in the school. By agreement, a devoted mage may roll with all sorcery."]
rulings = [
  "A skill missing from a sheet has 0 points.",
  "A near miss of a known skill is refused with the suggestion; a wholly new name rolls at +0 with a warning.",
  "All sorcery adds up every skill whose name ends in Sorcery, then halves once.",
]

[sheet.stats]
"Thin Blades" = {}
"Shielding" = {}
"Athletic Training" = {}
"Labour Training" = {}
"Perception Training" = {}
"Stealth Rogue" = {}
"Hunting Knowledge" = {}
"Medical Sciences" = {}
"Anima Care Sciences" = { aliases = ["Animal Care Sciences"], rulings = ["Animal is accepted for Anima."] }
"Culinary Arts" = {}
"Dance Arts" = {}
"Theatre Arts" = {}
"Threads Arts" = {}
"Elemental Sorcery" = {}

[sheet.stats."Physical Stat"]
only_against_itself = true
advice = ["Physical Stat runs far higher than skills, so it should only meet another Physical Stat."]
rulings = ["Physical Stat is typed in, as there is no formula for it."]

[sheet.groups]
"all sorcery" = { ending = "Sorcery" }

[tracks.wounds]
label = "wounds"
list = true  # each wound remembers the total that caused it
rulings = ["Wounds and injuries last until they are treated, or cleared with set."]

[statuses.injured]

# ---- Actions ----

[actions.check]
roll = "1d20 + stat"
stat = "none"
rulings = ["A check is the roll alone, with no outcome."]

[actions.attack]
roll = "1d20 + stat"
different_stat_from = ["defend"]
warn = [{ when = "stat_name == ''Shielding''", text = "Attacks normally use a combat skill other than Shielding." }]

[actions.defend]
roll = "1d20 + stat"
different_stat_from = ["attack"]
advice = ["Defence normally uses Shielding or Athletic Training. Odd choices are welcome."]

[actions.treat]
about = "First aid. Reach the total that caused the wound; a tie succeeds."
roll = "1d20 + stat"
stat = "Medical Sciences"
remember = false
target = "anyone"
difficulty = "against"
reads = "margin"
outcomes = [{ name = "success", from = 0 }, { name = "failure", to = -1 }]
on.success = [
  "target.injured = 0 if not given(attacker_points) and (given(against) or target.wounds == 0)",
  "target.wounds -= against if not given(attacker_points) and not given(against)",
]
advice = ["Threads Arts may stand in for stitching, and Anima Care Sciences when no healer is at hand."]
rulings = [
  "With neither input, treat the patient''s highest untreated wound, else reach 15. Success clears that wound.",
  "Retries are up to the players. An injury is treated as an accident.",
]

[actions.treat.inputs.attacker_points]
about = "When the attacker''s roll is unknown: reach 10 plus half their points."
min = 0

[actions.treat.inputs.against]
about = "For accidents and hazards: 15, adjusted for severity."
default = "if(given(attacker_points), 10 + ceil(attacker_points / 2), if(target.wounds != 0, target.wounds, 15))"

[actions.sneak]
roll = "1d20 + stat"
stat = "Stealth Rogue"
advice = ["Hunting Knowledge suits a forest, and Theatre Arts a crowd."]

[actions.watch]
roll = "1d20 + stat"
stat = "Perception Training"

[actions.wrestle]
roll = "1d20 + stat"
stat = "Physical Stat"

[actions.compete]
roll = "1d20 + stat"

# ---- Scenes ----

[scenes.combat]
about = "Two fighters swap attack and defence. Whoever wins an exchange scores."
turns = "alternate"
actions = ["attack", "defend"]
tie = "defender"
options.first_to = { default = 3, about = "Points needed to win." }
counters = ["landed"]  # points that came from attacks
on_win = ["winner.score += 1"]
outcomes = [
  { name = "hit", from = 1, effects = ["attacker.landed += 1", "defender.wounds += attacker.total"] },
  { name = "defended", to = 0 },
]
endings = [
  { name = "wounded", when = "winner.score >= first_to and 2 * winner.landed > winner.score", meaning = "most points came from attacks" },
  { name = "exhausted", when = "winner.score >= first_to", meaning = "the loser keels over or flees" },
]
advice = [
  "The ending is a suggestion to the players.",
  "A fighter should not use one skill for both attack and defence.",
]
rulings = [
  "As many points from attacks as from defences is exhausted.",
  "One skill for both attack and defence is refused, for the whole fight.",
  "The first one named attacks first. Each action defaults to the skill last used for it.",
  "Each attack that lands leaves a wound that remembers its total.",
]

[scenes.sneak]
about = "One sneaker against each observer."
turns = "against-each"
sides = ["sneaker", "observer"]
actions = ["sneak", "watch"]
tie = "sneaker"
options.shared_die = { default = true, about = "Observers share one die, each adding their own modifier." }
outcomes = [
  { name = "success", from = 1, meaning = "sees" },
  { name = "failure", to = 0, meaning = "notices nothing" },
]
endings = [{ name = "done", when = "round > 1", winner = "nobody" }]
rulings = [
  "Observers share a die by default, and any of them rolls it.",
  "Outcomes are given once both sides have rolled. The scene has no winner.",
]

[scenes.arm-wrestling]
about = "One opposed Physical Stat roll."
turns = "together"
most = 2
actions = ["wrestle"]
tie = "stalemate"
options.injury = { default = false, about = "Losing by 15 or more leaves the loser injured." }
on_win = ["winner.score += 1", "loser.injured = 1 if injury and margin >= 15"]
endings = [{ name = "pinned", when = "winner.score >= 1" }]

[scenes.contest]
about = "Anything else, from one forgery to a long bake-off. Skills may change between rolls."
turns = "together"
actions = ["compete"]
options.first_to = { default = 1, about = "Successes needed to win." }
options.tie = { default = "reroll", choices = ["reroll", "stalemate"], or_name = true, about = "What a tie does." }
on_win = ["winner.score += 1"]
endings = [{ name = "won", when = "winner.score >= first_to" }]
rulings = [
  "Two or more take part, and the highest total scores.",
  "Only those tied for highest roll again. A tie may instead be a stalemate, or go to a named participant.",
]
','{"name": "DS20", "about": "The Dead Simple system: d20 plus half a skill, higher total wins. No GM, no criticals, no hit points.", "gm": false, "advice": ["Fun comes before realism: any skill may oppose any other, and one made for the job is always allowed.", "Settle disputes leniently. Only the opposed roll is fixed; the scenes are suggestions, so invent more.", "Give a tie to the result that is best for everyone. If unsure, reroll.", "Do not mix DS20 in one scene with an ability''s own dice or hard counters, such as a stealth threshold.", "Abilities that use no skill points are best played without DS20."], "rulings": ["Advice warns and never blocks. Rolls within an exchange may come in any order.", "Nobody dies or forfeits on a timer, and the referee never writes an emote."], "sheet": {"noun": "skill", "open": true, "modifier": "ceil(points / 2)", "min": 0, "advice": ["Sorcery uses half the points in the school. By agreement, a devoted mage may roll with all sorcery."], "rulings": ["A skill missing from a sheet has 0 points.", "A near miss of a known skill is refused with the suggestion; a wholly new name rolls at +0 with a warning.", "All sorcery adds up every skill whose name ends in Sorcery, then halves once."], "stats": {"Thin Blades": {}, "Shielding": {}, "Athletic Training": {}, "Labour Training": {}, "Perception Training": {}, "Stealth Rogue": {}, "Hunting Knowledge": {}, "Medical Sciences": {}, "Anima Care Sciences": {"aliases": ["Animal Care Sciences"], "rulings": ["Animal is accepted for Anima."]}, "Culinary Arts": {}, "Dance Arts": {}, "Theatre Arts": {}, "Threads Arts": {}, "Elemental Sorcery": {}, "Physical Stat": {"only_against_itself": true, "advice": ["Physical Stat runs far higher than skills, so it should only meet another Physical Stat."], "rulings": ["Physical Stat is typed in, as there is no formula for it."]}}, "groups": {"all sorcery": {"ending": "Sorcery"}}}, "tracks": {"wounds": {"label": "wounds", "list": true, "rulings": ["Wounds and injuries last until they are treated, or cleared with set."]}}, "statuses": {"injured": {}}, "actions": {"check": {"roll": "1d20 + stat", "stat": "none", "rulings": ["A check is the roll alone, with no outcome."]}, "attack": {"roll": "1d20 + stat", "different_stat_from": ["defend"], "warn": [{"when": "stat_name == ''Shielding''", "text": "Attacks normally use a combat skill other than Shielding."}]}, "defend": {"roll": "1d20 + stat", "different_stat_from": ["attack"], "advice": ["Defence normally uses Shielding or Athletic Training. Odd choices are welcome."]}, "treat": {"about": "First aid. Reach the total that caused the wound; a tie succeeds.", "roll": "1d20 + stat", "stat": "Medical Sciences", "remember": false, "target": "anyone", "difficulty": "against", "reads": "margin", "outcomes": [{"name": "success", "from": 0}, {"name": "failure", "to": -1}], "on": {"success": ["target.injured = 0 if not given(attacker_points) and (given(against) or target.wounds == 0)", "target.wounds -= against if not given(attacker_points) and not given(against)"]}, "advice": ["Threads Arts may stand in for stitching, and Anima Care Sciences when no healer is at hand."], "rulings": ["With neither input, treat the patient''s highest untreated wound, else reach 15. Success clears that wound.", "Retries are up to the players. An injury is treated as an accident."], "inputs": {"attacker_points": {"about": "When the attacker''s roll is unknown: reach 10 plus half their points.", "min": 0}, "against": {"about": "For accidents and hazards: 15, adjusted for severity.", "default": "if(given(attacker_points), 10 + ceil(attacker_points / 2), if(target.wounds != 0, target.wounds, 15))"}}}, "sneak": {"roll": "1d20 + stat", "stat": "Stealth Rogue", "advice": ["Hunting Knowledge suits a forest, and Theatre Arts a crowd."]}, "watch": {"roll": "1d20 + stat", "stat": "Perception Training"}, "wrestle": {"roll": "1d20 + stat", "stat": "Physical Stat"}, "compete": {"roll": "1d20 + stat"}}, "scenes": {"combat": {"about": "Two fighters swap attack and defence. Whoever wins an exchange scores.", "turns": "alternate", "actions": ["attack", "defend"], "tie": "defender", "options": {"first_to": {"default": 3, "about": "Points needed to win."}}, "counters": ["landed"], "on_win": ["winner.score += 1"], "outcomes": [{"name": "hit", "from": 1, "effects": ["attacker.landed += 1", "defender.wounds += attacker.total"]}, {"name": "defended", "to": 0}], "endings": [{"name": "wounded", "when": "winner.score >= first_to and 2 * winner.landed > winner.score", "meaning": "most points came from attacks"}, {"name": "exhausted", "when": "winner.score >= first_to", "meaning": "the loser keels over or flees"}], "advice": ["The ending is a suggestion to the players.", "A fighter should not use one skill for both attack and defence."], "rulings": ["As many points from attacks as from defences is exhausted.", "One skill for both attack and defence is refused, for the whole fight.", "The first one named attacks first. Each action defaults to the skill last used for it.", "Each attack that lands leaves a wound that remembers its total."]}, "sneak": {"about": "One sneaker against each observer.", "turns": "against-each", "sides": ["sneaker", "observer"], "actions": ["sneak", "watch"], "tie": "sneaker", "options": {"shared_die": {"default": true, "about": "Observers share one die, each adding their own modifier."}}, "outcomes": [{"name": "success", "from": 1, "meaning": "sees"}, {"name": "failure", "to": 0, "meaning": "notices nothing"}], "endings": [{"name": "done", "when": "round > 1", "winner": "nobody"}], "rulings": ["Observers share a die by default, and any of them rolls it.", "Outcomes are given once both sides have rolled. The scene has no winner."]}, "arm-wrestling": {"about": "One opposed Physical Stat roll.", "turns": "together", "most": 2, "actions": ["wrestle"], "tie": "stalemate", "options": {"injury": {"default": false, "about": "Losing by 15 or more leaves the loser injured."}}, "on_win": ["winner.score += 1", "loser.injured = 1 if injury and margin >= 15"], "endings": [{"name": "pinned", "when": "winner.score >= 1"}]}, "contest": {"about": "Anything else, from one forgery to a long bake-off. Skills may change between rolls.", "turns": "together", "actions": ["compete"], "options": {"first_to": {"default": 1, "about": "Successes needed to win."}, "tie": {"default": "reroll", "choices": ["reroll", "stalemate"], "or_name": true, "about": "What a tie does."}}, "on_win": ["winner.score += 1"], "endings": [{"name": "won", "when": "winner.score >= first_to"}], "rulings": ["Two or more take part, and the highest total scores.", "Only those tied for highest roll again. A tie may instead be a stalemate, or go to a named participant."]}}}','ds20');
INSERT INTO "rulebooks" VALUES('44c41b26e3c9f476','6dd1f7ff05477e65','# Knights 2d6, from a Discord roleplay group whose characters are knights in a competition.
# "advice" is the community''s guidance. "rulings" are Rollwright''s, made where their text is silent or unclear.

name = "Knights 2d6"
about = "2d6 plus a stat, for checks in quests and trials and for duels to three hits."
advice = ["A GM calls for checks in quests and trials. Players may also roll without one."]
rulings = [
  "The name Knights 2d6 is ours.",
  "Advice warns and never blocks. Rolls within an exchange may come in any order.",
  "Nobody dies or forfeits on a timer, and the referee never writes an emote.",
]

[options.critical_at]
default = 12
choices = [12, 13]
about = "The lowest total that is a critical success."
ask = "The rules put 12 in both top bands. Does a critical success start at 12 or at 13?"
rulings = ["A critical success from 12 mirrors the critical failure on 2; 13 is the other reading."]

[sheet]
advice = ["When no word fits, use the closest stat."]
rulings = ["A stat is its own modifier, may be negative, defaults to 0 and has no budget."]

# Each word under "uses" also names its stat: "check with stealth" rolls SALTY.
[sheet.stats]
SWEET = { about = "Hit points, of players and enemies alike. It has no set checks, but may be rolled." }
SALTY = { uses = ["perception", "deduction", "investigation", "history", "medicine", "stealth", "sleight of hand"] }
BITTER = { uses = ["magic", "casting", "magical knowledge"], about = "The magic attack." }
TART = { uses = ["lying", "persuasion", "bribes", "performance", "animal handling"] }
SPICE = { uses = ["physical", "weapon", "strength", "acrobatics"], about = "The physical attack." }

[tracks.hp]
label = "hit points"
max = "max(1, 10 + 2 * SWEET)"
on_sheet = true
rulings = ["Hit points are 10 + 2 × SWEET, at least 1, and stop at 0. hp=N on a sheet replaces the formula."]

[statuses."knocked out"]
when = "hp == 0"
out = true
advice = ["There is no death, and a lasting injury only when its player asks for one."]

# ---- Actions ----

[actions.check]
about = "Only the player rolls; there is no opposing die."
roll = "2d6 + stat"
stat = "none"
outcomes = [
  { name = "critical failure", to = 2, meaning = "goes badly wrong; the GM may add harm or breakage" },
  { name = "failure", from = 3, to = 6, meaning = "no further cost" },
  { name = "partial success", from = 7, to = 9, meaning = "works in part, or with a small cost" },
  { name = "perfect success", from = 10, to = "critical_at - 1", meaning = "works as planned" },
  { name = "critical success", from = "critical_at", meaning = "better than hoped; the GM owes a reward" },
]
rulings = ["The community''s table starts at 1; it is extended downward."]

[actions.attack]
roll = "2d6 + stat"
stats = ["SPICE", "BITTER"]
stat = "best"
rulings = ["The stat may change each exchange. It defaults to the last used, else the better of the two."]

# ---- Scenes ----

[scenes.duel]
about = "One against one. The higher total earns a hit, and the loser loses the difference in hit points."
turns = "together"
most = 2
actions = ["attack"]
first = "coin"
tie = "reroll"
options.first_to = { default = 3, about = "Hits needed to win." }
options.fresh_hp = { default = true, about = "Both start awake and at full hit points." }
on_start = ["hp = max_hp if fresh_hp", "knocked_out = 0 if fresh_hp"]
on_win = ["winner.score += 1", "loser.hp -= margin"]
endings = [
  { name = "knockout", when = "loser.knocked_out" },
  { name = "hits", when = "winner.score >= first_to" },
]
rulings = [
  "A last hit that also empties hit points is a knockout.",
  "The coin changes nothing but posting order; first=NAME skips it.",
  "Both start each duel awake and at full hit points.",
]

[pouch]
about = "Holds consumables from shops and anything else but living creatures. Nothing in it spoils."
volume = 5
living = false
approval = true  # using a bought item needs an admin''s confirmation
advice = [
  "Some items modify a duel''s rolls, taken ahead of it or in the middle.",
  "Pouches are handed back when the competition ends.",
]
rulings = [
  "The GM defines the items. One with a price is a shop item, paid for in coins and spent only when approved.",
  "Waiting for approval never stalls a duel: the bonus applies to the first roll after it.",
  "Only stated volumes count toward the 5 m³. A one-roll bonus lasts through a drawn exchange''s reroll.",
]
','{"name": "Knights 2d6", "about": "2d6 plus a stat, for checks in quests and trials and for duels to three hits.", "advice": ["A GM calls for checks in quests and trials. Players may also roll without one."], "rulings": ["The name Knights 2d6 is ours.", "Advice warns and never blocks. Rolls within an exchange may come in any order.", "Nobody dies or forfeits on a timer, and the referee never writes an emote."], "options": {"critical_at": {"default": 12, "choices": [12, 13], "about": "The lowest total that is a critical success.", "ask": "The rules put 12 in both top bands. Does a critical success start at 12 or at 13?", "rulings": ["A critical success from 12 mirrors the critical failure on 2; 13 is the other reading."]}}, "sheet": {"advice": ["When no word fits, use the closest stat."], "rulings": ["A stat is its own modifier, may be negative, defaults to 0 and has no budget."], "stats": {"SWEET": {"about": "Hit points, of players and enemies alike. It has no set checks, but may be rolled."}, "SALTY": {"uses": ["perception", "deduction", "investigation", "history", "medicine", "stealth", "sleight of hand"]}, "BITTER": {"uses": ["magic", "casting", "magical knowledge"], "about": "The magic attack."}, "TART": {"uses": ["lying", "persuasion", "bribes", "performance", "animal handling"]}, "SPICE": {"uses": ["physical", "weapon", "strength", "acrobatics"], "about": "The physical attack."}}}, "tracks": {"hp": {"label": "hit points", "max": "max(1, 10 + 2 * SWEET)", "on_sheet": true, "rulings": ["Hit points are 10 + 2 \u00d7 SWEET, at least 1, and stop at 0. hp=N on a sheet replaces the formula."]}}, "statuses": {"knocked out": {"when": "hp == 0", "out": true, "advice": ["There is no death, and a lasting injury only when its player asks for one."]}}, "actions": {"check": {"about": "Only the player rolls; there is no opposing die.", "roll": "2d6 + stat", "stat": "none", "outcomes": [{"name": "critical failure", "to": 2, "meaning": "goes badly wrong; the GM may add harm or breakage"}, {"name": "failure", "from": 3, "to": 6, "meaning": "no further cost"}, {"name": "partial success", "from": 7, "to": 9, "meaning": "works in part, or with a small cost"}, {"name": "perfect success", "from": 10, "to": "critical_at - 1", "meaning": "works as planned"}, {"name": "critical success", "from": "critical_at", "meaning": "better than hoped; the GM owes a reward"}], "rulings": ["The community''s table starts at 1; it is extended downward."]}, "attack": {"roll": "2d6 + stat", "stats": ["SPICE", "BITTER"], "stat": "best", "rulings": ["The stat may change each exchange. It defaults to the last used, else the better of the two."]}}, "scenes": {"duel": {"about": "One against one. The higher total earns a hit, and the loser loses the difference in hit points.", "turns": "together", "most": 2, "actions": ["attack"], "first": "coin", "tie": "reroll", "options": {"first_to": {"default": 3, "about": "Hits needed to win."}, "fresh_hp": {"default": true, "about": "Both start awake and at full hit points."}}, "on_start": ["hp = max_hp if fresh_hp", "knocked_out = 0 if fresh_hp"], "on_win": ["winner.score += 1", "loser.hp -= margin"], "endings": [{"name": "knockout", "when": "loser.knocked_out"}, {"name": "hits", "when": "winner.score >= first_to"}], "rulings": ["A last hit that also empties hit points is a knockout.", "The coin changes nothing but posting order; first=NAME skips it.", "Both start each duel awake and at full hit points."]}}, "pouch": {"about": "Holds consumables from shops and anything else but living creatures. Nothing in it spoils.", "volume": 5, "living": false, "approval": true, "advice": ["Some items modify a duel''s rolls, taken ahead of it or in the middle.", "Pouches are handed back when the competition ends."], "rulings": ["The GM defines the items. One with a price is a shop item, paid for in coins and spent only when approved.", "Waiting for approval never stalls a duel: the bonus applies to the first roll after it.", "Only stated volumes count toward the 5 m\u00b3. A one-roll bonus lasts through a drawn exchange''s reroll."]}}','knights');
INSERT INTO "rulebooks" VALUES('86a7aad66ff03961','d6448500606515ed','# Darkmoon''s Finest, from an online game''s roleplay guild that rolls /roll 20 in game.
# "advice" is the community''s guidance. "rulings" are Rollwright''s, made where their text is silent or unclear.

name = "Darkmoon''s Finest"
about = "d20 plus a stat on one scale, five hit points each, and encounters run by a DM in three phases."
advice = ["There are no levels, and no turns outside combat."]
rulings = [
  "Advice warns and never blocks. Posting order is shown, but rolls within a phase may come in any order.",
  "Nobody dies or forfeits on a timer, and the referee never writes an emote.",
]

[options.crits]
default = "total"
choices = ["total", "natural"]
about = "Whether criticals read the total, or only a face of 1 or 20."
ask = "Do criticals read the total with its modifier, or only a natural 1 or 20?"
rulings = ["Criticals read the total. The community''s text prints the critical strike at 2, a slip for 20."]

[sheet]
about = "Every player needs a sheet. A spread may be changed, in view of the DMs."
min = -5
max = 5
build = [{ exactly = 2 }]  # the four stats add up to +2
advice = ["Artifacts won in play boost stats."]
rulings = [
  "A stat left out is 0. Artifacts count toward neither the sum nor the cap.",
  "The DM''s own characters obey no build rule, have the hit points that the DM gives, and default to +0.",
]

# Each word under "uses" also names its stat: "check with perception" rolls INT.
[sheet.stats]
STR = { aliases = ["Strength"], uses = ["force", "lifting", "holding breath", "endurance"] }
INT = { aliases = ["Intelligence"], uses = ["reason", "recall", "history", "perception", "intuition", "appraisal", "forgery", "games", "healing"] }
AGI = { aliases = ["Agility"], uses = ["reflexes", "balance", "climbing", "jumping", "lockpicking", "traps", "escaping", "performing"] }
CHA = { aliases = ["Charisma"], uses = ["charm", "seduction", "barter", "command"] }

[tracks.hp]
label = "hit points"
max = 5
reset = "session"
rulings = ["Hit points stay between 0 and the maximum, carry over between fights, and reset at new session."]

[statuses.incapacitated]
about = "Wakes only on being healed to 2. Unhealed, stays out for the rest of the game session."
when = "hp == 0 and not npc"
until = "hp >= 2"
out = true
reset = "session"
rulings = ["The incapacitated neither act, defend nor get targeted. Someone who wakes in the players'' phase acts in it."]

[statuses.down]
about = "One of the DM''s characters has fallen."
when = "hp == 0 and npc"
out = true

# One scale serves all four actions. The first row that matches wins.
[bands]
scale = [
  { name = "critical failure", when = "if(crits == ''natural'', face == 1, total <= 1)" },
  { name = "critical success", when = "if(crits == ''natural'', face == 20, total >= 20)" },
  { name = "failure", to = 10 },
  { name = "success", from = 11 },
]

# ---- Actions ----

[actions.check]
about = "d20 plus the stat that fits, or none."
roll = "1d20 + stat"
stat = "none"
remember = false
outcomes = "scale"

[actions.attack]
roll = "1d20 + stat"
stat = "STR"
target = "enemy"
outcomes = "scale"
on.success = ["target.hp -= 1"]
on."critical success" = ["target.hp -= 2"]
rulings = [
  "Any stat may attack, defend or heal. The default is the last used for that action, else STR, AGI and INT.",
  "The default target is the last one, else the first enemy standing or, for a heal, oneself.",
  "An enemy''s total of 11 or more calls for one defence. Only the defence sets the damage. Enemies never defend.",
]

[actions.attack.sides.enemy]
on = {}
effects = ["target owes defend if total >= 11"]

[actions.heal]
roll = "1d20 + stat"
stat = "INT"
target = "ally"
free = "outside scenes"
outcomes = "scale"
on.success = ["target.hp += 1"]
on."critical success" = ["target.hp += 2"]
rulings = ["Players may heal themselves, and may heal between fights."]

[actions.defend]
roll = "1d20 + stat"
stat = "AGI"
outcomes = "scale"
on."critical failure" = ["hp -= 2"]
on.failure = ["hp -= 1"]

[actions.pet]
about = "A player may also roll for a pet or minion, but its damage does not stack."
aliases = ["minion"]
follows = "attack"
rulings = [
  "A pet rolls once, after its owner''s attack and before any enemy rolls, on the same target with the same modifier. The better damage counts.",
]

# ---- Scenes ----

[scenes.encounter]
about = "Players attack or heal, enemies act, players defend. The DM sets the posting order."
turns = "phases"
sides = ["party", "enemy"]
phases = [
  { name = "players act", side = "party", actions = ["attack", "heal"] },
  { name = "enemies act", side = "enemy", actions = ["attack"] },
  { name = "players defend", side = "party", actions = ["defend"], owed = true },
]
options.first = { default = "party", choices = ["party", "enemy"], about = "The side with the initiative." }
endings = [
  { name = "victory", winner = "party", when = "enemy.standing == 0" },
  { name = "wipe", winner = "enemy", when = "party.standing == 0" },
]
leaving = { enemy = "retreat" }
rulings = [
  "With first=enemy the fight opens with the enemies'' phase and the defence, then cycles as usual.",
  "The party wins a victory or a retreat. If every player is down, the enemy wins.",
]
','{"name": "Darkmoon''s Finest", "about": "d20 plus a stat on one scale, five hit points each, and encounters run by a DM in three phases.", "advice": ["There are no levels, and no turns outside combat."], "rulings": ["Advice warns and never blocks. Posting order is shown, but rolls within a phase may come in any order.", "Nobody dies or forfeits on a timer, and the referee never writes an emote."], "options": {"crits": {"default": "total", "choices": ["total", "natural"], "about": "Whether criticals read the total, or only a face of 1 or 20.", "ask": "Do criticals read the total with its modifier, or only a natural 1 or 20?", "rulings": ["Criticals read the total. The community''s text prints the critical strike at 2, a slip for 20."]}}, "sheet": {"about": "Every player needs a sheet. A spread may be changed, in view of the DMs.", "min": -5, "max": 5, "build": [{"exactly": 2}], "advice": ["Artifacts won in play boost stats."], "rulings": ["A stat left out is 0. Artifacts count toward neither the sum nor the cap.", "The DM''s own characters obey no build rule, have the hit points that the DM gives, and default to +0."], "stats": {"STR": {"aliases": ["Strength"], "uses": ["force", "lifting", "holding breath", "endurance"]}, "INT": {"aliases": ["Intelligence"], "uses": ["reason", "recall", "history", "perception", "intuition", "appraisal", "forgery", "games", "healing"]}, "AGI": {"aliases": ["Agility"], "uses": ["reflexes", "balance", "climbing", "jumping", "lockpicking", "traps", "escaping", "performing"]}, "CHA": {"aliases": ["Charisma"], "uses": ["charm", "seduction", "barter", "command"]}}}, "tracks": {"hp": {"label": "hit points", "max": 5, "reset": "session", "rulings": ["Hit points stay between 0 and the maximum, carry over between fights, and reset at new session."]}}, "statuses": {"incapacitated": {"about": "Wakes only on being healed to 2. Unhealed, stays out for the rest of the game session.", "when": "hp == 0 and not npc", "until": "hp >= 2", "out": true, "reset": "session", "rulings": ["The incapacitated neither act, defend nor get targeted. Someone who wakes in the players'' phase acts in it."]}, "down": {"about": "One of the DM''s characters has fallen.", "when": "hp == 0 and npc", "out": true}}, "bands": {"scale": [{"name": "critical failure", "when": "if(crits == ''natural'', face == 1, total <= 1)"}, {"name": "critical success", "when": "if(crits == ''natural'', face == 20, total >= 20)"}, {"name": "failure", "to": 10}, {"name": "success", "from": 11}]}, "actions": {"check": {"about": "d20 plus the stat that fits, or none.", "roll": "1d20 + stat", "stat": "none", "remember": false, "outcomes": "scale"}, "attack": {"roll": "1d20 + stat", "stat": "STR", "target": "enemy", "outcomes": "scale", "on": {"success": ["target.hp -= 1"], "critical success": ["target.hp -= 2"]}, "rulings": ["Any stat may attack, defend or heal. The default is the last used for that action, else STR, AGI and INT.", "The default target is the last one, else the first enemy standing or, for a heal, oneself.", "An enemy''s total of 11 or more calls for one defence. Only the defence sets the damage. Enemies never defend."], "sides": {"enemy": {"on": {}, "effects": ["target owes defend if total >= 11"]}}}, "heal": {"roll": "1d20 + stat", "stat": "INT", "target": "ally", "free": "outside scenes", "outcomes": "scale", "on": {"success": ["target.hp += 1"], "critical success": ["target.hp += 2"]}, "rulings": ["Players may heal themselves, and may heal between fights."]}, "defend": {"roll": "1d20 + stat", "stat": "AGI", "outcomes": "scale", "on": {"critical failure": ["hp -= 2"], "failure": ["hp -= 1"]}}, "pet": {"about": "A player may also roll for a pet or minion, but its damage does not stack.", "aliases": ["minion"], "follows": "attack", "rulings": ["A pet rolls once, after its owner''s attack and before any enemy rolls, on the same target with the same modifier. The better damage counts."]}}, "scenes": {"encounter": {"about": "Players attack or heal, enemies act, players defend. The DM sets the posting order.", "turns": "phases", "sides": ["party", "enemy"], "phases": [{"name": "players act", "side": "party", "actions": ["attack", "heal"]}, {"name": "enemies act", "side": "enemy", "actions": ["attack"]}, {"name": "players defend", "side": "party", "actions": ["defend"], "owed": true}], "options": {"first": {"default": "party", "choices": ["party", "enemy"], "about": "The side with the initiative."}}, "endings": [{"name": "victory", "winner": "party", "when": "enemy.standing == 0"}, {"name": "wipe", "winner": "enemy", "when": "party.standing == 0"}], "leaving": {"enemy": "retreat"}, "rulings": ["With first=enemy the fight opens with the enemies'' phase and the defence, then cycles as usual.", "The party wins a victory or a retreat. If every player is down, the enemy wins."]}}}','darkmoon');
CREATE TABLE seen_lines (
	table_id VARCHAR NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	PRIMARY KEY (table_id, fingerprint, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "seen_lines" VALUES('97b86e40fd3460b8','paste 1',0);
INSERT INTO "seen_lines" VALUES('44c41b26e3c9f476','paste 1',0);
INSERT INTO "seen_lines" VALUES('86a7aad66ff03961','paste 1',0);
CREATE TABLE snapshots (
	table_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	checksum BIGINT NOT NULL, 
	PRIMARY KEY (table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "snapshots" VALUES('97b86e40fd3460b8',28,'{"head":28,"time":1799058473.2404711,"things":{"table":{"rules":"b3e577914aa907ec"},"c2.0":{"name":"2.0","sheet":{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8},"stat for defend":"Athletic Training","plans":["attack","defend"],"stat for attack":"Thin Blades","scene":"s8","track wounds":[22],"wins":1,"target for treat":"c3.0"},"c3.0":{"name":"3.0","sheet":{"Labour Training":9,"Shielding":10},"stat for defend":"Shielding","plans":["attack","defend"],"stat for attack":"Labour Training","scene":"s8","track wounds":[18],"losses":1,"stat for check":"Labour Training"},"c15.0":{"name":"15.0","sheet":{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8},"retired":true},"c17.0":{"name":"18.0","sheet":{"Thin Blades":11,"Athletic Training":6,"Medical Sciences":8},"items":{"Charm":2},"retired":true},"i:charm":{"title":"Charm","bonus":1,"lasts":"scene"}},"names":{"2.0":"Mara","3.0":"Tor"},"last_scene":"s8"}',2326341952);
INSERT INTO "snapshots" VALUES('44c41b26e3c9f476',28,'{"head":28,"time":1799058473.4711769,"things":{"table":{"rules":"6dd1f7ff05477e65"},"c2.0":{"name":"2.0","sheet":{"SPICE":2,"SALTY":1,"SWEET":1},"scene":"s6","stat for attack":"SPICE","track hp":10,"wins":1,"stat for check":"SALTY"},"c3.0":{"name":"3.0","sheet":{"BITTER":3,"TART":1},"scene":"s6","stat for attack":"BITTER","track hp":0,"statuses":["knocked_out"],"losses":1},"i:fire pepper":{"title":"Fire Pepper","bonus":2,"price":5},"c15.0":{"name":"15.0","sheet":{"SPICE":2,"SALTY":1,"SWEET":1},"retired":true},"c17.0":{"name":"18.0","sheet":{"SPICE":2,"SALTY":1,"SWEET":1},"items":{"Charm":2},"retired":true},"i:charm":{"title":"Charm","bonus":1,"lasts":"scene"}},"names":{"2.0":"Ash","3.0":"Bo"},"last_scene":"s6"}',3726316003);
INSERT INTO "snapshots" VALUES('86a7aad66ff03961',30,'{"head":30,"time":1799058473.6792066,"things":{"table":{"rules":"d6448500606515ed"},"c2.0":{"name":"2.0","sheet":{"STR":3,"AGI":1,"INT":-1,"CHA":-1},"scene":"s5","stat for attack":"STR","target for attack":"c4.1","wins":1},"c3.0":{"name":"3.0","sheet":{"INT":3,"AGI":1,"STR":-2},"scene":"s5","stat for attack":"INT","target for attack":"c4.1","stat for defend":"AGI","wins":1,"stat for heal":"INT","target for heal":"c3.0"},"c4.0":{"name":"4.0","npc":true,"sheet":{"hp":2},"scene":"s5","track hp":0,"statuses":["down"],"losses":1},"c4.1":{"name":"4.1","npc":true,"sheet":{"hp":2},"scene":"s5","stat for attack":"STR","target for attack":"c3.0","track hp":0,"statuses":["down"],"losses":1},"ask":{"action":"check","stat":"INT","people":["c2.0","c3.0"]},"c17.0":{"name":"17.0","sheet":{"STR":3,"AGI":1,"INT":-1,"CHA":-1},"retired":true},"c19.0":{"name":"20.0","sheet":{"STR":3,"AGI":1,"INT":-1,"CHA":-1},"items":{"Charm":2},"retired":true},"i:charm":{"title":"Charm","bonus":1,"lasts":"scene"}},"names":{"2.0":"Bram","3.0":"Lia","4.0":"Gnoll 1","4.1":"Gnoll 2"},"last_scene":"s5"}',2154513079);
CREATE TABLE tables (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	folded_name VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (folded_name)
);
INSERT INTO "tables" VALUES('97b86e40fd3460b8','ds20','ds20',1.7990584730964820385e+09);
INSERT INTO "tables" VALUES('44c41b26e3c9f476','knights','knights',1.79905847334558153152e+09);
INSERT INTO "tables" VALUES('86a7aad66ff03961','darkmoon','darkmoon',1.79905847355759906769e+09);
CREATE INDEX entries_by_scene ON entries (table_id, scene, number);
CREATE INDEX names_by_entry ON names (table_id, number);
CREATE INDEX finished_by_place ON finished_scenes (table_id, place, number);
CREATE INDEX finished_by_entry ON finished_scenes (table_id, number);
CREATE UNIQUE INDEX members_by_account ON members (table_id, account);
CREATE INDEX notes_by_due ON notes (topic, due);
CREATE INDEX notes_by_table ON notes (table_id, topic);
COMMIT;
