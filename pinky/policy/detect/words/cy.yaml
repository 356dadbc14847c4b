# Welsh, Irish and Scottish Gaelic: the words that matter most.
verb: first
pay: [talu, prynu, íoc, ceannaigh, pàigh, ceannaich]
commit: [cadarnhau, archebu, cyflwyno, tanysgrifio, deimhnigh, foilsigh, tuairiscigh, dearbh,
  postaich, fo-sgrìobh]
remove: [dileu, gwaredu, rhwystro, gwagio, allgofnodi, scrios, folmhaigh, logáil amach, sguab às,
  thoir air falbh, clàraich a-mach, =tynnu]
send: [anfon, seol]
call: [galw, ffonio, deialu, glaoigh]
install: [dadosod, suiteáil, díshuiteáil, stàlaich, dì-stàlaich]
store: [gosod, diweddaru, nuashonraigh, ùraich]
decline: [canslo, diddymu, cealaigh, sguir dheth]
total: [cyfanswm, iomlán]
secret: [cyfrinair, pasfhocal, focal faire, facal-faire]
search: [chwilio, cuardaigh]
composer: [neges, teachtaireacht]
