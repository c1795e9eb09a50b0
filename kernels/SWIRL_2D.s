# Written by `cargo xtask kernels`.
addiu $29, $29, -8
sw $16, 0($29)
lw $8, 136($6)
lw $3, 0($5)
lui $2, 2
addu $9, $8, $2
lui $8, 65534
lui $2, %hi({Power})
ori $8, $8, 8192
addu $11, $9, $8
lw $8, 4($5)
lui $10, 1
sra $9, $11, 31
addiu $2, $2, %lo({Power})
and $11, $11, $9
ori $12, $0, 13
lw $9, 8($5)
ori $10, $10, 57344
addu $11, $11, $10
addu $6, $6, $3
sra $3, $11, 2
andi $13, $3, 1022
lw $3, 0($4)
lw $10, 4($6)
sra $4, $11, 12
addu $11, $2, $13
subu $4, $12, $4
addu $14, $3, $7
lui $7, 7
lh $11, 0($11)
addiu $4, $4, 17
addiu $4, $4, -31
lui $12, %hi({HalfLog})
addiu $16, $12, %lo({HalfLog})
addu $24, $9, $10
lw $6, 0($6)
sll $9, $11, 17
ori $15, $7, 65528
sra $7, $4, 31
and $4, $4, $7
addiu $4, $4, 31
srlv $1, $9, $4
addu $25, $8, $6
492:
lw $4, 8($14)
lw $6, 12($14)
subu $7, $4, $25
sll $4, $7, 1
xor $9, $7, $4
lui $4, 40503
ori $4, $4, 31153
lw $8, 4($14)
subu $11, $6, $24
sll $6, $11, 1
xor $6, $11, $6
or $6, $9, $6
srl $6, $6, 1
andi $8, $8, 65535
mult $8, $4
lw $4, 56($5)
mtc2 $6, $30
mflo $6
srl $9, $6, 16
srl $10, $6, 24
mfc2 $6, $31
lw $8, 64($5)
addiu $6, $6, -1
sllv $7, $7, $6
sra $7, $7, 17
mtc2 $7, $9
sllv $6, $11, $6
sra $6, $6, 17
mtc2 $6, $10
sra $4, $4, 8
mult $10, $4
.word 0x4AA00428
lw $4, 0($14)
mflo $12
andi $9, $9, 255
sra $8, $8, 8
mult $9, $8
mfc2 $10, $25
mfc2 $8, $26
lw $9, 60($5)
addu $8, $10, $8
mtc2 $8, $30
nop
nop
mfc2 $11, $31
lw $13, 52($5)
sllv $8, $8, $11
srl $8, $8, 21
andi $8, $8, 1022
addu $10, $16, $8
mflo $8
lh $10, 0($10)
addu $12, $13, $12
mult $12, $1
ori $12, $0, 57344
xori $11, $11, 31
sll $11, $11, 11
addu $10, $10, $11
subu $12, $12, $10
sra $10, $12, 2
andi $10, $10, 1022
addu $10, $2, $10
lh $11, 0($10)
mfhi $10
mtc2 $7, $9
addu $7, $9, $8
mult $7, $1
mtc2 $6, $10
mtc2 $11, $8
sra $11, $12, 12
ori $8, $0, 13
.word 0x4B90003D
lw $7, 20($14)
mfhi $9
mfc2 $6, $25
subu $8, $8, $11
srav $6, $6, $8
sll $12, $6, 14
mult $12, $10
mfc2 $6, $26
and $13, $4, $15
srav $4, $6, $8
lw $8, 16($14)
mfhi $6
sll $11, $4, 14
subu $4, $0, $11
mult $4, $9
mfhi $4
addu $4, $6, $4
addiu $4, $4, 1
mult $11, $10
sll $6, $4, 4
mfhi $4
addu $6, $8, $6
sw $6, 16($14)
mult $12, $9
mfhi $6
addu $4, $4, $6
addiu $4, $4, 1
sll $4, $4, 4
addu $4, $7, $4
sw $4, 20($14)
bne $13, $0, 492b
addu $14, $3, $13
512:
move $2, $0
lw $16, 0($29)
jr $31
addiu $29, $29, 8
