-- The rows that a Pinky with format 5 wrote for a lunch order in the demo, after a wipe.
INSERT INTO "tasks" VALUES('task_fc7d1fb9cd01','1e20b5c2f7da5c9c','Lunch okapi','agent_ac163451ee','Ada','SIM1','Pixel 9',1798722768.16078,1798722782.17597,'done','');
INSERT INTO "steps" VALUES('step_71431e8f7107','1e20b5c2f7da5c9c','task_fc7d1fb9cd01',1,'phone_launch','{"app": "Dinely"}','','Open Dinely','','[{"question": {"at": 1798722768.3716872, "phone": {"id": "SIM1", "name": "Pixel 9", "platform": "android", "backend": "scrcpy+companion", "state": "ready", "advice": "", "virtual": false, "fallbacks": [], "backend_reason": "", "lacks": [], "in_background": false, "own_name": "Pixel 9"}, "app": {"id": "com.dinely.app", "name": "Dinely", "home": false, "alias": ""}, "move": "launch", "effect": {"actions": [], "label": "", "bounds": null, "amount": null}, "scope": {"mode": "normal", "apps": null}, "task_apps": null, "spent": [], "errand": null, "agent_id": "agent_ac163451ee"}, "decision": "allow", "rule": null}]','settled','settle: no effect yet · no change',1.79872276834470129014e+09,1.79872276941243767738e+09,'3fe2e262cf0c3fd0f33db826d79ff6d9e65e11af8c230c08eebc3054246f6d11','null');
INSERT INTO "steps" VALUES('step_f0a22ccc799a','1e20b5c2f7da5c9c','task_fc7d1fb9cd01',2,'phone_tap','{"ref": 8}','','Tap “Orders”','','[{"question": {"at": 1798722771.431767, "phone": {"id": "SIM1", "name": "Pixel 9", "platform": "android", "backend": "scrcpy+companion", "state": "ready", "advice": "", "virtual": false, "fallbacks": [], "backend_reason": "", "lacks": [], "in_background": false, "own_name": "Pixel 9"}, "app": {"id": "com.dinely.app", "name": "Dinely", "home": false, "alias": ""}, "move": "touch", "effect": {"actions": [], "label": "Orders", "bounds": {"left": 360, "top": 2148, "right": 720, "bottom": 2337}, "amount": null}, "scope": {"mode": "normal", "apps": null}, "task_apps": null, "spent": [], "errand": null, "agent_id": "agent_ac163451ee"}, "decision": "allow", "rule": null}]','settled','screen 900x2000 · app: Dinely (com.dinely.app) · portrait · keyboard hidden
[10] text "Your orders" @463,175
[11] text "Past orders" @141,296
[12] text "Golden Ladle Kitchen" @424,423
[13] text "Last Tuesday · Delivered" @426,472
[14] text "1 item · $12.80" @362,518
[15] button "Reorder · Chicken rice bowl" @450,628
[16] text "Golden Ladle Kitchen" @424,809
[17] text "May 23 · Delivered" @384,858
[18] text "1 item · $15.40" @362,904
[19] button "Reorder · Margherita pizza" @450,1013
[20] text "On the way" @135,1161
[21] text "Chicken rice bowl" @371,1298
[22] text "$12.80 · Being prepared" @397,1348
[7] tab "Home" @150,1868
[8] tab "Orders" @450,1868 selected
[9] tab "Account" @750,1868',1.7987227697067210674e+09,1.79872277190483307839e+09,'3fe2e262cf0c3fd0f33db826d79ff6d9e65e11af8c230c08eebc3054246f6d11','{"screen": {"width": 1080, "height": 2400}, "paths": [[{"x": 540, "y": 2242}]], "seconds": 0.0, "target": {"left": 360, "top": 2148, "right": 720, "bottom": 2337}}');
INSERT INTO "steps" VALUES('step_b4cdf0866770','1e20b5c2f7da5c9c','task_fc7d1fb9cd01',3,'phone_tap','{"ref": 15}','','Tap “Reorder · Chicken rice bowl”','','[{"question": {"at": 1798722772.4264104, "phone": {"id": "SIM1", "name": "Pixel 9", "platform": "android", "backend": "scrcpy+companion", "state": "ready", "advice": "", "virtual": false, "fallbacks": [], "backend_reason": "", "lacks": [], "in_background": false, "own_name": "Pixel 9"}, "app": {"id": "com.dinely.app", "name": "Dinely", "home": false, "alias": ""}, "move": "touch", "effect": {"actions": [], "label": "Reorder \u00b7 Chicken rice bowl", "bounds": {"left": 84, "top": 690, "right": 996, "bottom": 816}, "amount": null}, "scope": {"mode": "normal", "apps": null}, "task_apps": null, "spent": [], "errand": null, "agent_id": "agent_ac163451ee"}, "decision": "allow", "rule": null}]','settled','app: Dinely
toast: "Added to cart"
+ [23] button "Cart · 1" @450,1704',1.79872277233851623535e+09,1.79872277285086798665e+09,'3fe2e262cf0c3fd0f33db826d79ff6d9e65e11af8c230c08eebc3054246f6d11','{"screen": {"width": 1080, "height": 2400}, "paths": [[{"x": 540, "y": 753}]], "seconds": 0.0, "target": {"left": 84, "top": 690, "right": 996, "bottom": 816}}');
INSERT INTO "steps" VALUES('step_9c5369feed4c','1e20b5c2f7da5c9c','task_fc7d1fb9cd01',4,'phone_tap','{"ref": 23}','','Tap “Cart · 1”','','[{"question": {"at": 1798722773.4577334, "phone": {"id": "SIM1", "name": "Pixel 9", "platform": "android", "backend": "scrcpy+companion", "state": "ready", "advice": "", "virtual": false, "fallbacks": [], "backend_reason": "", "lacks": [], "in_background": false, "own_name": "Pixel 9"}, "app": {"id": "com.dinely.app", "name": "Dinely", "home": false, "alias": ""}, "move": "touch", "effect": {"actions": [], "label": "Cart \u00b7 1", "bounds": {"left": 42, "top": 1974, "right": 1038, "bottom": 2116}, "amount": null}, "scope": {"mode": "normal", "apps": null}, "task_apps": null, "spent": [], "errand": null, "agent_id": "agent_ac163451ee"}, "decision": "allow", "rule": null}]','settled','screen 900x2000 · app: Dinely (com.dinely.app) · portrait · keyboard hidden
[24] button "Back" @61,175
[25] text "Your cart" @502,175
[26] list "Cart" @450,976
[27] text "Delivery in 25–35 min" @368,322
[28] text "12 Alder Street" @300,372
[29] text "Golden Ladle Kitchen" @216,516
[30] text "Chicken rice bowl" @367,606
[31] text "1 × $10.90" @301,655
[32] button "Remove" @778,629
[33] input "Note for the restaurant" @450,820
[34] text "Subtotal" @396,968
[35] text "$10.90" @776,968
[36] text "Delivery fee" @406,1042
[37] text "$1.90" @786,1042
[38] text "Total" @394,1146
[39] text "$12.80" @774,1146
[40] text "Card ending in 4242" @234,1759
[41] button "Place order · $12.80" @450,1867',1.79872277338621902468e+09,1.79872277393031668665e+09,'3fe2e262cf0c3fd0f33db826d79ff6d9e65e11af8c230c08eebc3054246f6d11','{"screen": {"width": 1080, "height": 2400}, "paths": [[{"x": 540, "y": 2045}]], "seconds": 0.0, "target": {"left": 42, "top": 1974, "right": 1038, "bottom": 2116}}');
INSERT INTO "steps" VALUES('step_61c5dccfecfa','1e20b5c2f7da5c9c','task_fc7d1fb9cd01',5,'phone_type','{"text": "No okapi 拉面", "ref": 33}','','Tap “Note for the restaurant”, then Type into “Note for the restaurant”','','[{"question": {"at": 1798722774.1764936, "phone": {"id": "SIM1", "name": "Pixel 9", "platform": "android", "backend": "scrcpy+companion", "state": "ready", "advice": "", "virtual": false, "fallbacks": [], "backend_reason": "", "lacks": [], "in_background": false, "own_name": "Pixel 9"}, "app": {"id": "com.dinely.app", "name": "Dinely", "home": false, "alias": ""}, "move": "type", "effect": {"actions": [], "label": "Note for the restaurant", "bounds": {"left": 42, "top": 913, "right": 1038, "bottom": 1055}, "amount": null}, "scope": {"mode": "normal", "apps": null}, "task_apps": null, "spent": [], "errand": null, "agent_id": "agent_ac163451ee"}, "decision": "allow", "rule": null}, {"question": {"at": 1798722774.5799363, "phone": {"id": "SIM1", "name": "Pixel 9", "platform": "android", "backend": "scrcpy+companion", "state": "ready", "advice": "", "virtual": false, "fallbacks": [], "backend_reason": "", "lacks": [], "in_background": false, "own_name": "Pixel 9"}, "app": {"id": "com.dinely.app", "name": "Dinely", "home": false, "alias": ""}, "move": "type", "effect": {"actions": ["type"], "label": "Note for the restaurant", "bounds": {"left": 42, "top": 913, "right": 1038, "bottom": 1055}, "amount": null}, "scope": {"mode": "normal", "apps": null}, "task_apps": null, "spent": [], "errand": null, "agent_id": "agent_ac163451ee"}, "decision": "allow", "rule": null}]','settled','app: Dinely · keyboard shown · focus [33]
~ [33] input "Note for the restaurant" @450,820 focused value "No okapi 拉面"
~ [40] text "Card ending in 4242" covered
~ [41] button "Place order · $12.80" covered',1.7987227741688904762e+09,1.79872277500947523121e+09,'3fe2e262cf0c3fd0f33db826d79ff6d9e65e11af8c230c08eebc3054246f6d11','{"screen": {"width": 1080, "height": 2400}, "paths": [[{"x": 540, "y": 984}]], "seconds": 0.0, "target": {"left": 42, "top": 913, "right": 1038, "bottom": 1055}}');
INSERT INTO "steps" VALUES('step_2721505e35f8','1e20b5c2f7da5c9c','task_fc7d1fb9cd01',6,'phone_key','{"key": "back"}','','Press Back','','[{"question": {"at": 1798722775.7796578, "phone": {"id": "SIM1", "name": "Pixel 9", "platform": "android", "backend": "scrcpy+companion", "state": "ready", "advice": "", "virtual": false, "fallbacks": [], "backend_reason": "", "lacks": [], "in_background": false, "own_name": "Pixel 9"}, "app": {"id": "com.dinely.app", "name": "Dinely", "home": false, "alias": ""}, "move": "back", "effect": {"actions": [], "label": "", "bounds": null, "amount": null}, "scope": {"mode": "normal", "apps": null}, "task_apps": null, "spent": [], "errand": null, "agent_id": "agent_ac163451ee"}, "decision": "allow", "rule": null}]','settled','app: Dinely · keyboard hidden
~ [40] text "Card ending in 4242" @234,1759
~ [41] button "Place order · $12.80" @450,1867',1.79872277573200273518e+09,1798722776.27502,'3fe2e262cf0c3fd0f33db826d79ff6d9e65e11af8c230c08eebc3054246f6d11','null');
INSERT INTO "steps" VALUES('step_d7b2852db54c','1e20b5c2f7da5c9c','task_fc7d1fb9cd01',7,'phone_tap','{"ref": 41}','','Tap “Place order · $12.80”','','[{"question": {"at": 1798722776.8029037, "phone": {"id": "SIM1", "name": "Pixel 9", "platform": "android", "backend": "scrcpy+companion", "state": "ready", "advice": "", "virtual": false, "fallbacks": [], "backend_reason": "", "lacks": [], "in_background": false, "own_name": "Pixel 9"}, "app": {"id": "com.dinely.app", "name": "Dinely", "home": false, "alias": ""}, "move": "touch", "effect": {"actions": ["commit", "payment"], "label": "Place order \u00b7 $12.80", "bounds": {"left": 42, "top": 2169, "right": 1038, "bottom": 2311}, "amount": {"text": "$12.80", "value": "12.80", "currency": "$", "remembered": false}}, "scope": {"mode": "normal", "apps": null}, "task_apps": null, "spent": [{"text": "$12.80", "value": "12.80", "currency": "$", "remembered": false}], "errand": null, "agent_id": "agent_ac163451ee"}, "decision": "ask", "rule": "Payments"}]','settled','allowed once · screen 900x2000 · app: Dinely (com.dinely.app) · portrait · keyboard hidden
[1] text "Order placed" @450,484
[2] text "Golden Ladle Kitchen is cooking." @449,563
[3] text "Chicken rice bowl" @371,762
[4] text "$12.80 · Being prepared" @397,811
[5] text "Delivery in 25–35 min" @368,972
[6] text "12 Alder Street" @300,1022
[7] tab "Home" @150,1868 selected
[8] tab "Orders" @450,1868
[9] tab "Account" @750,1868',1.79872277672355198856e+09,1.79872278208668947216e+09,'3fe2e262cf0c3fd0f33db826d79ff6d9e65e11af8c230c08eebc3054246f6d11','{"screen": {"width": 1080, "height": 2400}, "paths": [[{"x": 540, "y": 2240}]], "seconds": 0.0, "target": {"left": 42, "top": 2169, "right": 1038, "bottom": 2311}}');
INSERT INTO "approvals" VALUES('ap_6d82a35fe3','1e20b5c2f7da5c9c','step_d7b2852db54c','8701394f1e79bfde104ea59f530bd9b6d52f8c90ed6ff862231f5a35b8b98302','Payments','$12.80','spent','once','Owner (The gateway''s machine)','',1.79872277860670089721e+09,1.79872278186376881596e+09);
INSERT INTO "media" VALUES('step_71431e8f7107-before','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_71431e8f7107','before','task_fc7d1fb9cd01/0001-before.webp',34398,'f672509cd403774972bbd0531c02284a165620fc9ce08be257c6cb50c91ea71b');
INSERT INTO "media" VALUES('step_71431e8f7107-after','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_71431e8f7107','after','task_fc7d1fb9cd01/0001-after.webp',34398,'f672509cd403774972bbd0531c02284a165620fc9ce08be257c6cb50c91ea71b');
INSERT INTO "media" VALUES('step_f0a22ccc799a-before','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_f0a22ccc799a','before','task_fc7d1fb9cd01/0002-before.webp',34398,'f672509cd403774972bbd0531c02284a165620fc9ce08be257c6cb50c91ea71b');
INSERT INTO "media" VALUES('step_f0a22ccc799a-after','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_f0a22ccc799a','after','task_fc7d1fb9cd01/0002-after.webp',60080,'96981ce8772dd7c76a80228b219dfbb4f57e8ffa3793783e6b190bd1a0196efb');
INSERT INTO "media" VALUES('step_b4cdf0866770-before','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_b4cdf0866770','before','task_fc7d1fb9cd01/0003-before.webp',60080,'96981ce8772dd7c76a80228b219dfbb4f57e8ffa3793783e6b190bd1a0196efb');
INSERT INTO "media" VALUES('step_b4cdf0866770-after','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_b4cdf0866770','after','task_fc7d1fb9cd01/0003-after.webp',64444,'e813f0d8cf985611dc635f9dbe2a00985f38e291ed23620140ae30fedd8e231d');
INSERT INTO "media" VALUES('step_9c5369feed4c-before','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_9c5369feed4c','before','task_fc7d1fb9cd01/0004-before.webp',64444,'e813f0d8cf985611dc635f9dbe2a00985f38e291ed23620140ae30fedd8e231d');
INSERT INTO "media" VALUES('step_9c5369feed4c-after','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_9c5369feed4c','after','task_fc7d1fb9cd01/0004-after.webp',45738,'74c5a0e6bf094f166138ea6af46f8a61d96b7f497d357df3e414e58bad2e605b');
INSERT INTO "media" VALUES('step_61c5dccfecfa-before','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_61c5dccfecfa','before','task_fc7d1fb9cd01/0005-before.webp',45738,'74c5a0e6bf094f166138ea6af46f8a61d96b7f497d357df3e414e58bad2e605b');
INSERT INTO "media" VALUES('step_61c5dccfecfa-after','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_61c5dccfecfa','after','task_fc7d1fb9cd01/0005-after.webp',50754,'02b6edfb3604e87c9ba3d641878f4bc78b072cca5b0ecbbadb8fda659797897d');
INSERT INTO "media" VALUES('step_2721505e35f8-before','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_2721505e35f8','before','task_fc7d1fb9cd01/0006-before.webp',50754,'02b6edfb3604e87c9ba3d641878f4bc78b072cca5b0ecbbadb8fda659797897d');
INSERT INTO "media" VALUES('step_2721505e35f8-after','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_2721505e35f8','after','task_fc7d1fb9cd01/0006-after.webp',43504,'e38d1e1865939f7dff33d586d3535cac59e58e36ddbd79e97d9fb18dcd60a9e1');
INSERT INTO "media" VALUES('step_d7b2852db54c-before','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_d7b2852db54c','before','task_fc7d1fb9cd01/0007-before.webp',43504,'e38d1e1865939f7dff33d586d3535cac59e58e36ddbd79e97d9fb18dcd60a9e1');
INSERT INTO "media" VALUES('step_d7b2852db54c-after','1e20b5c2f7da5c9c','task_fc7d1fb9cd01','step_d7b2852db54c','after','task_fc7d1fb9cd01/0007-after.webp',34398,'f672509cd403774972bbd0531c02284a165620fc9ce08be257c6cb50c91ea71b');
INSERT INTO "spent_approvals" VALUES('ap_c778bc7e2d','1e20b5c2f7da5c9c','agent_ac163451ee','settled');
