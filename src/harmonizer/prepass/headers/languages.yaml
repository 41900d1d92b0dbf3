# Headers in other languages, in the form of the spellings of lexicon.yaml.
# `words` hold on any sheet, and show its language. `only` holds on sheets in that language alone, because these
# mean something else, or nothing certain, elsewhere. `filler` joins words and says nothing.

Spanish:
  filler: los, las, por, con, sobre, para
  words:
    sample: muestra
    collection: muestreo, colecta, recoleccion, recolecta, recogida, toma
    id: identificador, identificacion
    name: nombre
    code: codigo, clave
    replicate: repeticion
    treatment: tratamiento
    method: metodo
    description: descripcion
    comment: observaciones, comentario, notas
    species: especie
    vegetation: vegetacion
    sex: sexo
    age: edad
    host: hospedero, hospedador, huesped
    date: fecha
    time: hora
    year: anio
    minute: minuto
    second: segundo
    season: temporada, epoca
    start: inicio, inicial
    latitude: latitud
    longitude: longitud
    coordinate: coordenadas
    location: ubicacion, localizacion, lugar
    locality: localidad, paraje
    municipality: municipio, comuna
    site: sitio
    station: estacion
    plot: parcela
    country: pais
    province: provincia
    city: ciudad
    elevation: elevacion, cota
    altitude: altitud
    depth: profundidad
    horizon: horizonte
    upper: superior
    lower: inferior
    surface: superficie, superficial
    bottom: fondo
    soil: suelo
    water: agua
    sediment: sedimento
    air: aire, ambiente
    biomass: biomasa
    microbial: microbiana, microbiano
    annual: anual
    leaf: hoja
    root: raiz, raices
    lake: lago, laguna
    mean: promedio
    minimum: minima, minimo
    maximum: maxima, maximo
    deviation: desviacion, desvio
    total: totales
    concentration: concentracion
    content: contenido
    saturation: saturacion
    temperature: temperatura
    salinity: salinidad
    conductivity: conductividad
    electrical: electrica
    specific: especifica
    pressure: presion
    barometric: atmosferica
    precipitation: precipitacion, lluvia
    moisture: humedad
    relative: relativa
    turbidity: turbidez, turbiedad
    secchi: transparencia
    density: densidad
    bulk: aparente
    mass: peso, masa
    volume: volumen
    filtered: filtrado
    height: altura
    slope: pendiente
    wind: viento
    speed: velocidad
    discharge: caudal
    texture: textura
    clay: arcilla
    porosity: porosidad
    potential: potencial
    organic: organico, organica
    inorganic: inorganico
    dissolved: disuelto, disuelta
    particulate: particulado
    suspended: suspendido, suspension
    solid: solido
    reactive: reactivo
    available: disponible, asimilable
    exchangeable: intercambiable
    matter: materia
    carbon: carbono
    nitrogen: nitrogeno
    phosphorus: fosforo
    potassium: potasio
    calcium: calcio
    magnesium: magnesio
    sodium: sodio
    manganese: manganeso
    zinc: cinc
    iron: hierro
    aluminum: aluminio
    copper: cobre
    lead: plomo
    sulfur: azufre
    chloride: cloruro
    bromide: bromuro
    silicate: silicato, silice
    nitrate: nitrato
    nitrite: nitrito
    ammonium: amonio, amoniaco, amoniacal
    phosphate: fosfato, ortofosfato
    sulfate: sulfato
    sulfide: sulfuro
    oxygen: oxigeno
    methane: metano
    alkalinity: alcalinidad
    hardness: dureza
    chlorophyll: clorofila
    phaeopigment: feofitina, feopigmento
    demand: demanda
    chemical: quimica
    biochemical: bioquimica
    ratio: relacion
    storage: almacenamiento, conservacion
    shipped: envio
    received: recepcion
    extraction: extraccion
    unit: unidad, unidades
  only:
    air temperature: ta
    dissolved oxygen: od
    conductivity: ce
    total suspended solids: sst
    volatile suspended solids: ssv
    total dissolved solids: sdt, std
    total organic carbon: cot
    organic carbon: co, cos
    organic matter: mo, mos
    total phosphorus: pt
    soluble reactive phosphorus: prs, frs
    dissolved inorganic nitrogen: nid
    dissolved inorganic carbon: cid
    particulate organic carbon: cop
    cec: cic
    bulk density: da, dap
    relative humidity: hr
    code: cod
    mean: media, medio
    site: punto
    state: estado
    river: rio
    sand: arena
    silt: limo
    north: norte
    south: sur
    east: este
    west: oeste

Portuguese:
  filler: das, dos, em, e, com, por
  words:
    sample: amostra
    collection: coleta, colheita, amostragem, recolha
    id: identificacao
    name: nome
    code: codigo
    replicate: repeticao
    treatment: tratamento
    description: descricao
    comment: observacoes, observacao
    vegetation: vegetacao
    age: idade
    host: hospedeiro
    time: hora, horario
    coordinate: coordenadas
    location: localizacao
    locality: localidade
    municipality: municipio, concelho
    station: estacao
    country: pais
    city: cidade
    elevation: elevacao
    depth: profundidade
    layer: camada
    bottom: fundo
    soil: solo
    biomass: biomassa
    water: agua
    leaf: folha
    concentration: concentracao
    content: teor
    saturation: saturacao
    temperature: temperatura
    total: totais
    salinity: salinidade
    conductivity: condutividade
    electrical: eletrica
    pressure: pressao
    precipitation: precipitacao, chuva
    moisture: umidade, humidade
    density: densidade
    slope: declividade
    wind: vento
    speed: velocidade
    discharge: vazao
    clay: argila
    sand: areia
    silt: silte
    porosity: porosidade
    dissolved: dissolvido
    suspended: suspenso, suspensao
    reactive: reativo
    soluble: soluvel
    available: disponivel
    exchangeable: trocavel
    nitrogen: nitrogenio, azoto
    potassium: potassio
    manganese: manganes
    zinc: zinco
    iron: ferro
    lead: chumbo
    sulfur: enxofre
    chloride: cloreto
    ammonium: amonia
    sulfide: sulfeto
    oxygen: oxigenio
    alkalinity: alcalinidade
    ratio: relacao, razao
    storage: armazenamento
    received: recebimento
    extraction: extracao
    unit: unidade
  only:
    date: data
    site: local, ponto
    air temperature: ta
    dissolved oxygen: od
    conductivity: ce
    total suspended solids: sst
    volatile suspended solids: ssv
    total dissolved solids: sdt, std
    suspended particulate matter: mps
    total organic carbon: cot
    organic carbon: co, cos
    organic matter: mo, mos
    total phosphorus: pt
    dissolved inorganic nitrogen: nid
    dissolved inorganic phosphorus: fid, pid
    particulate organic carbon: cop
    cec: ctc
    relative humidity: ur
    code: cod
    mean: media, medio
    state: estado, uf
    river: rio
    air: ar
    south: sul
    east: leste
    west: oeste

French:
  filler: les, d, et, au, aux, par, sur, pour
  words:
    sample: echantillon, ech
    collection: prelevement, echantillonnage, collecte, recolte, prelev
    id: identifiant
    name: nom, libelle
    replicate: repetition, replicat
    treatment: traitement, modalite
    method: methode
    comment: commentaire, remarque
    species: espece
    sex: sexe
    host: hote
    time: heure
    year: annee
    second: seconde
    day: jour
    season: saison
    start: debut
    coordinate: coordonnees
    location: localisation, lieu, emplacement
    locality: localite
    municipality: commune
    plot: parcelle, placette
    country: pays
    city: ville
    depth: profondeur
    upper: superieure, superieur
    lower: inferieure, inferieur
    water: eau, eaux
    leaf: feuille
    root: racine
    river: riviere
    mean: moyenne, moyen, moy
    deviation: ecart
    total: totale, totaux
    content: teneur
    salinity: salinite
    conductivity: conductivite
    electrical: electrique
    pressure: pression
    precipitation: pluie, pluviometrie
    moisture: humidite
    air: ambiante
    biomass: biomasse
    microbial: microbienne
    annual: annuelle, annuel
    turbidity: turbidite
    density: densite
    bulk: apparente
    mass: poids
    height: hauteur
    slope: pente
    speed: vitesse
    discharge: debit
    clay: argile
    porosity: porosite
    potential: potentiel
    organic: organique
    inorganic: inorganique
    dissolved: dissous, dissoute, dissout
    particulate: particulaire
    exchangeable: echangeable
    matter: matiere
    carbon: carbone
    nitrogen: azote
    phosphorus: phosphore
    copper: cuivre
    lead: plomb
    sulfur: soufre
    chloride: chlorure
    bromide: bromure
    ammonium: ammoniaque
    sulfide: sulfure
    oxygen: oxygene
    alkalinity: alcalinite
    hardness: durete
    chlorophyll: chlorophylle
    phaeopigment: pheopigments
    demand: demande
    chemical: chimique
    biochemical: biochimique
    ratio: rapport
    storage: stockage
    shipped: envoi
    unit: unite
  only:
    month: mois
    suspended solids: mes
    total suspended solids: mest
    dissolved oxygen: od
    conductivity: ce
    total organic carbon: cot
    dissolved organic carbon: cod
    particulate organic carbon: cop
    particulate organic nitrogen: nop
    organic matter: mo
    total nitrogen: ngl
    total phosphorus: pt
    alkalinity: tac
    hardness: th
    relative humidity: hr
    bulk density: da
    received: reception
    shipped: expedition
    lake: lac
    wind: vent
    sand: sable
    silt: limon
    iron: fer
    bottom: fond
    end: fin
    north: nord
    south: sud
    east: est
    west: ouest

German:
  filler: die, das, und, im, am, bei, vom, zur, uber, ueber
  words:
    sample: proben
    collection: probenahme, probennahme, entnahme, beprobung, probenentnahme
    id: kennung
    name: bezeichnung
    number: nummer
    replicate: wiederholung, wdh
    treatment: behandlung, variante
    description: beschreibung
    comment: bemerkung, bemerkungen, anmerkung, kommentar
    sex: geschlecht
    host: wirt
    date: datum
    time: uhrzeit, zeit
    year: jahr
    minute: minuten
    second: sekunde, sekunden
    month: monat
    annual: jahres, jahrlich, jaehrlich
    microbial biomass carbon: cmik
    microbial biomass nitrogen: nmik
    season: jahreszeit
    latitude: breitengrad, breite
    longitude: laengengrad, langengrad
    geographic: geographische, geografische, geogr
    coordinate: koordinaten, koordinate
    easting: ostwert
    northing: nordwert
    location: standort, fundort, ort
    municipality: gemeinde
    site: messstelle, stelle
    plot: parzelle
    city: stadt
    water body: gewasser, gewaesser
    river: fluss
    elevation: hohe, hoehe, meereshohe, seehohe, hohenlage, gelandehohe
    depth: tiefe
    secchi: sichttiefe
    horizon: horizont
    upper: obere, oben, obergrenze
    lower: untere, unten, untergrenze
    surface: oberflache, oberflaeche
    soil: boden
    water: wasser
    air: luft
    leaf: blatt
    root: wurzel
    mean: mittel, mittelwert, mittlere
    deviation: abweichung, standardabweichung
    total: gesamt, gesamter, ges
    value: wert
    concentration: konzentration
    content: gehalt
    saturation: sattigung, saettigung
    temperature: temperatur
    salinity: salzgehalt, salinitat, salinitaet
    conductivity: leitfahigkeit, leitfaehigkeit, leitf
    electrical: elektrische, elektr
    pressure: druck
    barometric pressure: luftdruck
    precipitation: niederschlag
    moisture: feuchte, feuchtigkeit
    relative humidity: luftfeuchte, luftfeuchtigkeit
    turbidity: trubung, truebung
    density: dichte
    bulk density: lagerungsdichte, trockenrohdichte
    mass: gewicht, einwaage
    slope: neigung, hangneigung
    speed: geschwindigkeit
    discharge: abfluss, durchfluss
    texture: bodenart
    silt: schluff
    redox potential: redoxpotential, redoxpotenzial, redoxspannung
    organic: organisch, organischer, organische
    inorganic: anorganisch, anorganischer, anorg
    dissolved: gelost, geloest, geloster, geloester, gelostes
    suspended solids: schwebstoffe, abfiltrierbare
    matter: substanz
    loi: gluhverlust, gluehverlust
    carbon: kohlenstoff
    nitrogen: stickstoff
    potassium: kalium
    calcium: kalzium
    sodium: natrium
    manganese: mangan
    zinc: zink
    iron: eisen
    copper: kupfer
    lead: blei
    sulfur: schwefel
    chloride: chlorid
    bromide: bromid
    silicate: silikat, silizium, kieselsaure
    phosphate: phosphat, orthophosphat
    sulfate: sulfat
    sulfide: sulfid, schwefelwasserstoff
    oxygen: sauerstoff
    methane: methan
    alkalinity: alkalinitat, alkalinitaet, saurekapazitat, saeurekapazitaet
    hardness: harte, haerte
    ratio: verhaltnis, verhaeltnis
    storage: lagerung
    shipped: versand
    received: eingang
    unit: einheit
  only:
    sample: probe
    collection: pn
    day: tag
    longitude: lange, laenge
    country: land, staat
    conductivity: lf, elf
    total carbon: ct
    water temperature: wt
    air temperature: lt
    suspended solids: afs
    loi: gv
    cec: kak
    alkalinity: ks
    dissolved: gel
    clay: ton
    species: art
    age: alter
    from: von
    to: bis
    lake: see
    asl: nn, nhn, unn
    north: nord
    south: sud, sued
    east: ost
