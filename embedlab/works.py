"""The published works that a methods paragraph can cite. Each has an entry in `references.bib`.

A sentence names one as a part of a message, `Message("PU-learning (", JIANG_2018, ")")`, and
`cite()` then gives its BibTeX.
"""

from embedlab.message import Work

AGIRRE_2009 = Work("agirre2009", "Agirre et al. 2009")
BOJANOWSKI_2017 = Work("bojanowski2017", "Bojanowski et al. 2017")
BRUNI_2014 = Work("bruni2014", "Bruni et al. 2014")
FINKELSTEIN_2002 = Work("finkelstein2002", "Finkelstein et al. 2002")
HERBELOT_2017 = Work("herbelot2017", "Herbelot and Baroni 2017")
HILL_2015 = Work("hill2015", "Hill et al. 2015")
JIANG_2018 = Work("jiang2018", "Jiang et al. 2018")
JUNGMAIER_2020 = Work("jungmaier2020", "Jungmaier et al. 2020")
KHODAK_2018 = Work("khodak2018", "Khodak et al. 2018")
LEVY_2015 = Work("levy2015", "Levy et al. 2015")
LUONG_2013 = Work("luong2013", "Luong et al. 2013")
MCINNES_2018 = Work("mcinnes2018", "McInnes et al. 2018")
MIKOLOV_2013A = Work("mikolov2013a", "Mikolov et al. 2013a")
MIKOLOV_2013B = Work("mikolov2013b", "Mikolov et al. 2013b")
PANTEL_2002 = Work("pantel2002", "Pantel and Lin 2002")
PENNINGTON_2014 = Work("pennington2014", "Pennington et al. 2014")
RADINSKY_2011 = Work("radinsky2011", "Radinsky et al. 2011")
REHUREK_2010 = Work("rehurek2010", "Řehůřek and Sojka 2010")
RUBENSTEIN_1965 = Work("rubenstein1965", "Rubenstein and Goodenough 1965")
RYCHLY_2008 = Work("rychly2008", "Rychlý 2008")
SCHUETZE_1995 = Work("schuetze1995", "Schütze 1995")
WESTFALL_1993 = Work("westfall1993", "Westfall and Young 1993")
