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
lw $6, 8($14)
lw $4, 12($14)
subu $6, $6, $25
lui $9, 40503
sll $7, $6, 1
xor $8, $6, $7
lw $10, 4($14)
subu $4, $4, $24
sll $7, $4, 1
xor $7, $4, $7
or $7, $8, $7
srl $8, $7, 1
lw $7, 56($5)
mtc2 $8, $30
ori $8, $9, 31153
andi $9, $10, 65535
mult $9, $8
mfc2 $8, $31
lw $13, 0($14)
addiu $8, $8, -1
sllv $6, $6, $8
sllv $4, $4, $8
sra $9, $6, 17
mtc2 $9, $9
sra $8, $4, 17
lw $6, 64($5)
mtc2 $8, $10
mflo $4
srl $10, $4, 24
.word 0x4AA00428
srl $11, $4, 16
ori $4, $0, 57344
andi $12, $11, 255
sra $7, $7, 8
mult $10, $7
mfc2 $10, $25
mfc2 $7, $26
lw $11, 60($5)
addu $7, $10, $7
mflo $10
mtc2 $7, $30
sra $6, $6, 8
mult $12, $6
mfc2 $6, $31
lw $12, 52($5)
sllv $7, $7, $6
srl $7, $7, 21
andi $7, $7, 1022
xori $6, $6, 31
addu $7, $16, $7
lh $7, 0($7)
addu $12, $12, $10
mflo $10
sll $6, $6, 11
mtc2 $9, $9
mult $12, $1
addu $6, $7, $6
subu $6, $4, $6
sra $4, $6, 2
andi $4, $4, 1022
addu $4, $2, $4
lh $7, 0($4)
mfhi $4
addu $9, $11, $10
mtc2 $8, $10
mult $9, $1
mtc2 $7, $8
nop
nop
.word 0x4B90003D
and $12, $13, $15
sra $7, $6, 12
ori $6, $0, 13
subu $7, $6, $7
mfc2 $8, $25
mfc2 $6, $26
mfhi $9
srav $8, $8, $7
sll $11, $8, 14
mult $11, $4
srav $6, $6, $7
lw $8, 16($14)
mfhi $7
sll $10, $6, 14
subu $6, $0, $10
mult $6, $9
mfhi $6
addu $6, $7, $6
nop
mult $10, $4
mfhi $4
addiu $6, $6, 1
sll $6, $6, 4
mult $11, $9
addu $6, $8, $6
sw $6, 16($14)
lw $7, 20($14)
mfhi $6
addu $4, $4, $6
addiu $4, $4, 1
sll $4, $4, 4
addu $4, $7, $4
sw $4, 20($14)
bne $12, $0, 492b
addu $14, $3, $12
512:
move $2, $0
lw $16, 0($29)
jr $31
addiu $29, $29, 8
