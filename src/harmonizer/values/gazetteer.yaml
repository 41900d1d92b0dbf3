# What ISO 3166, as pycountry has it, does not say. Codes are ISO 3166-1 alpha-2.

# The name that sequence archives use comes first, then other spellings.
names:
  US: [USA, US, U.S., U.S.A., United States, United States of America]
  GB: [United Kingdom, UK, U.K., Great Britain]
  RU: [Russia]
  KR: [South Korea, Republic of Korea]
  KP: [North Korea]
  CN: [China, PR China, P.R. China, PRC]
  TW: [Taiwan]
  CZ: [Czechia, Czech Republic]
  NL: [Netherlands, The Netherlands, Holland]
  TR: [Turkey]
  VN: [Viet Nam, Vietnam]
  BR: [Brazil, Brasil]
  DE: [Germany, Deutschland]
  ES: [Spain, España]
  CD: [Democratic Republic of the Congo, DRC, DR Congo]
  CG: [Republic of the Congo]
  CI: [Cote d'Ivoire, Ivory Coast]
  CV: [Cape Verde]
  BN: [Brunei]
  AE: [United Arab Emirates, UAE]
  SJ: [Svalbard]
  FK: [Falkland Islands]
  FM: [Micronesia]
  PS: [State of Palestine, Palestine]
  VI: [Virgin Islands, US Virgin Islands]

# Countries that lie wholly on one side of the prime meridian or the equator.
west: >-
  US CA MX GL IS IE PT MA EH MR SN GM GW GN SL LR CI CV FO BM BZ GT HN SV NI CR PA CU JM HT DO BS PR VI
  VG TT BB AG DM GD KN LC VC AW CW GP MQ KY TC CO VE GY SR GF EC PE BO BR PY UY AR CL FK PF WS AS TO CK
south: >-
  AU NZ AQ AR CL UY PY BO PE FK ZA NA BW ZW ZM MW MZ AO TZ MG LS SZ RW BI MU RE SC KM PG FJ NC VU SB TL
  PF WS AS TO CK
# Countries that cross a line, so that either sign can be right.
either_longitude: GB FR ES DZ ML BF GH TG AQ RU FJ NZ KI SJ
either_latitude: BR CO EC ID KE UG SO CD CG GA ST KI MV

# Countries whose regions are named, or abbreviated, without the country.
federations: [US, CA, AU]

# Metres, rounded up to the next 50.
highest_points:
  US: {AL: 750, AK: 6200, AZ: 3900, AR: 850, CA: 4450, CO: 4450, CT: 750, DE: 150, FL: 150, GA: 1500, HI: 4250,
    ID: 3900, IL: 400, IN: 400, IA: 550, KS: 1250, KY: 1300, LA: 200, ME: 1650, MD: 1050, MA: 1100, MI: 650, MN: 750,
    MS: 250, MO: 550, MT: 3950, NE: 1700, NV: 4050, NH: 1950, NJ: 600, NM: 4050, NY: 1650, NC: 2050, ND: 1100,
    OH: 500, OK: 1550, OR: 3450, PA: 1000, RI: 250, SC: 1100, SD: 2250, TN: 2050, TX: 2700, UT: 4150, VT: 1350,
    VA: 1750, WA: 4400, WV: 1500, WI: 600, WY: 4250}

# The oceans and seas that the INSDC's list of places has, each with Natural Earth's larger seas in it.
oceans:
  Arctic Ocean: [Barents Sea, Greenland Sea, Kara Sea, East Siberian Sea, Laptev Sea, Beaufort Sea, Chukchi Sea,
    Baffin Bay, Lincoln Sea, White Sea, Northwest Passage, Hudson Bay]
  Atlantic Ocean: [North Atlantic Ocean, South Atlantic Ocean, Norwegian Sea, Sargasso Sea, Caribbean Sea, Davis Strait,
    Labrador Sea, Gulf of Mexico, Bahía de Campeche, Gulf of Guinea, Gulf of Saint Lawrence, Bay of Biscay,
    English Channel, Denmark Strait, Gulf of Maine, Florida Strait, Irish Sea]
  Baltic Sea: [Gulf of Bothnia, Gulf of Finland, Gulf of Riga]
  Indian Ocean: [Arabian Sea, Bay of Bengal, Great Australian Bight, Mozambique Channel, Laccadive Sea, Andaman Sea,
    Red Sea, Timor Sea, Persian Gulf, Gulf of Aden, Gulf of Oman]
  Mediterranean Sea: [Tyrrhenian Sea, Ionian Sea, Adriatic Sea, Aegean Sea, Balearic Sea, Sea of Crete, Alboran Sea,
    Gulf of Sidra, Ligurian Sea, Golfe du Lion]
  North Sea: []
  Pacific Ocean: [North Pacific Ocean, South Pacific Ocean, Philippine Sea, Coral Sea, Bering Sea, South China Sea,
    Sea of Okhotsk, Sea of Japan, East China Sea, Gulf of Alaska, Solomon Sea, Banda Sea, Arafura Sea, Java Sea,
    Yellow Sea, Celebes Sea, Great Barrier Reef, Bismarck Sea, Sulu Sea, Gulf of Thailand, Golfo de California]
  Ross Sea: [McMurdo Sound]
  Southern Ocean: [Weddell Sea, Davis Sea, Bellingshausen Sea, Amundsen Sea, Prydz Bay, Bransfield Strait, Scotia Sea,
    Drake Passage]
  Tasman Sea: []
